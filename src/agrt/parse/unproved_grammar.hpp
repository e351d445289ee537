#pragma once

#include <agrt/parse/decision.hpp>

namespace agrt {

/// A whole parser as data. A checker has one only if agc could not prove that its choices lose no sentence.
struct UnprovedGrammar {
    struct Branch {
        std::uint32_t part;
        std::span<const TokenKind> starts; ///< Sorted. With those that can follow it, if it can be empty.
        Decision::Candidate candidate;
        Precedence precedence; ///< With level 0, it is that of the first token.
        /// The branches that may be right where this one is preferred.
        std::span<const std::uint16_t> unprovedAgainst;
    };
    struct Part {
        /// The last branch of a `loop` ends it. So does that of `operators`, whose others must beat the operand's
        /// level.
        enum class Form : std::uint8_t { tokens, call, sequence, choice, loop, operators };
        Form form;
        std::span<const TokenKind> tokens{}; ///< Sorted.
        std::span<const std::uint32_t> parts{};
        std::span<const Branch> branches{};
        std::uint32_t routine = 0;
        std::int32_t level = 0; ///< Of a call. If negative, it is that of the token before.
    };

    std::span<const Part> parts;
    std::span<const std::uint32_t> routines;   ///< The part of each. The first are the nonterminals.
    std::span<const Precedence> precedences;   ///< By token.
    std::span<const TokenKind> unprovedStarts; ///< Sorted. A text with none of these meets no unproved choice.
};

} // namespace agrt
