#pragma once

#include <agrt/lex/lex_rule.hpp>

#include <optional>
#include <span>
#include <vector>

namespace agrt {

/// Runs one pattern as an NFA, all ways at once, for what the DFA cannot tell: look-ahead, and where a group lies.
class PatternRunner {
public:
    explicit PatternRunner(std::span<const PatternStep> steps) : steps_(steps) {}

    /// Whether the text after a match is as the look-ahead demands.
    bool allows(LookAhead ahead, std::string_view rest) {
        return ahead.pattern == noStep || run(ahead.pattern, rest, false).has_value() != ahead.isNegative;
    }
    /// What a group took of a text that the pattern matches whole, with earlier choices and longer repetitions
    /// preferred. Nothing if the group took no part.
    std::optional<std::string_view> group(StepIndex pattern, GroupId group, std::string_view text);

private:
    static constexpr std::uint32_t unset = ~0U;
    struct Way {
        StepIndex step;
        Span group;
    };

    std::optional<Span> run(StepIndex pattern, std::string_view text, bool isWhole);
    void follow(Way way, std::string_view text, std::uint32_t position);

    std::span<const PatternStep> steps_;
    GroupId wanted_ = 0;
    std::vector<Way> current_;
    std::vector<Way> next_;
    std::vector<Way> pending_;
    std::vector<std::uint64_t> seenIn_; ///< For each step, the last round that reached it.
    std::uint64_t round_ = 0;
};

} // namespace agrt
