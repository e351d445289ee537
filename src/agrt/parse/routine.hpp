#pragma once

#include <agrt/values/node_ref.hpp>

namespace agrt {

struct Situation;

/// What parses one nonterminal: an X3 rule with its types erased, or the interpreter.
struct Routine {
    /// Is given the whole check. Gives the token after the match, or null. A position that comes and goes by value
    /// stays in a register.
    const Lexeme* (*parse)(Situation&, const Lexeme* first, NodeRef node, const Routine& self);
    std::uint16_t index;
    std::uint16_t nodeWords;
    bool recursive;
    bool ranked;               ///< It reads Input::level.
    bool givesFrame;           ///< Its rules wait in a frame, which its caller must settle.
    bool isRepetition = false; ///< It parses several children of its caller, and is no phrase itself.

    const Lexeme* operator()(Situation& situation, const Lexeme* first, NodeRef node) const {
        return parse(situation, first, node, *this);
    }
};

/// One place where a nonterminal stands in an alternative.
struct Use {
    /// The operand takes the precedence of the token before it.
    static constexpr int levelOfOperator = -1;

    int occurrence = 0;
    int level = 0; ///< Of an operand.
};

/// Where an action puts the end of its alternative's span.
enum class SpanEnd { unchanged, lastToken, lastTokenIfAny };

} // namespace agrt
