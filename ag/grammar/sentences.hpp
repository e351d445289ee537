#pragma once

#include "ag/grammar/plan.hpp"

#include <span>

namespace ag::grammar {

using Sentence = std::vector<int>;

/// A shortest sentence can be exponentially long, and a longer one than this is no use as an example.
inline constexpr std::size_t maxSentenceLength = 64;

/// Cuts the result at maxSentenceLength.
void append(Sentence& sentence, const Sentence& more);

/// Literals as their text and other tokens as their names: `if id then id`.
std::string show(const Spec& spec, const Sentence& sentence);

/// A shortest sentence of each nonterminal or routine, and so of any part of one. What matches nothing has none.
class ShortestSentences {
public:
    explicit ShortestSentences(const Spec& spec);
    explicit ShortestSentences(const std::vector<Routine>& routines);

    [[nodiscard]] const std::optional<Sentence>& ofRule(int index) const { return rules_[index]; }
    [[nodiscard]] std::optional<Sentence> of(const Symbol& symbol) const;
    [[nodiscard]] std::optional<Sentence> of(std::span<const Symbol> sequence) const;
    [[nodiscard]] std::optional<Sentence> of(const Parser& parser) const;

    template <class Part>
    [[nodiscard]] bool canBeEmpty(const Part& part) const {
        return of(part) == Sentence{};
    }

private:
    std::vector<std::optional<Sentence>> rules_;
};

} // namespace ag::grammar
