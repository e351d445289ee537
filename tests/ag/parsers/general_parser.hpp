#pragma once

#include "ag/model/spec.hpp"

#include <random>

namespace ag {

/// A spec's grammar as plain context-free rules, with no precedence or greed. It shares nothing with the planner.
class GeneralParser {
public:
    explicit GeneralParser(const Spec& spec);

    /// By Earley's algorithm: the first token that no sentence goes on with, which may be the end. None for a sentence.
    [[nodiscard]] std::optional<std::size_t> firstError(const std::vector<int>& tokens) const;
    [[nodiscard]] std::vector<int> randomSentence(std::mt19937& random) const;

private:
    /// The tokens are the first symbols, and have no rules.
    using RightSide = std::vector<int>;

    int symbolFor(const Symbol& symbol);
    RightSide sequenceFor(const std::vector<Symbol>& symbols);
    [[nodiscard]] int heightOf(const RightSide& rule) const;
    void expand(int symbol, int height, std::mt19937& random, std::vector<int>& sentence) const;

    int start_;
    std::vector<std::vector<RightSide>> rules_;
    std::vector<int> heights_; ///< Of each symbol's lowest derivation.
};

} // namespace ag
