// The moves of a parse, for both the X3 parsers and the interpreter.
#pragma once

#include <agrt/check/check.hpp>

namespace agrt {

/// Notes the failure unless the token is of one of the kinds.
AGRT_INLINE inline bool expectToken(Input& input, const Lexeme* next, std::span<const TokenKind> kinds) {
#pragma GCC unroll 16
    for (const TokenKind kind : kinds)
        if (next->kind == kind) return true;
    input.fail(input.tokens.indexOf(next), kinds.data(), kinds.size());
    return false;
}

inline void storeToken(NodeRef node, const Lexeme& token) {
    node.words()[NodeRef::spanWord] = std::bit_cast<Word>(token.span);
    node.words()[NodeRef::nameWord] = token.name;
}

inline void endSpan(Input& input, NodeRef node, const Lexeme* next, SpanEnd end) {
    const std::uint32_t begin = node.span().begin;
    if (end == SpanEnd::lastToken) node.setSpan({begin, next[-1].span.end});
    if (end == SpanEnd::lastTokenIfAny)
        node.setSpan({begin, input.tokens.indexOf(next) != 0 ? std::max(begin, next[-1].span.end) : begin});
}

inline std::uint16_t levelAt(Use use, const Lexeme* next, const Precedence* precedences) {
    return use.level == Use::levelOfOperator ? precedences[next[-1].kind].level : static_cast<std::uint16_t>(use.level);
}

/// Gets a node ready for its routine. False if the call must go through Input::detour.
AGRT_INLINE inline bool beginChild(Input& input, bool ranked, const Lexeme* first, NodeRef node, std::uint16_t level) {
    if (ranked) input.level = level;
    node.words()[NodeRef::spanWord] = std::bit_cast<Word>(Span{first->span.begin, 0});
    return __builtin_expect(StackGuard::position() >= input.detourBelow, true);
}

/// Parses a child into the node. Gives the token after it, or null.
inline const Lexeme* descend(Check& c, const Routine& routine, const Lexeme* first, NodeRef node, int occurrence,
                             std::uint16_t level) {
    return beginChild(c.input, routine.ranked, first, node, level) ? routine(c, first, node)
                                                                   : c.input.detour(routine, first, node, occurrence);
}

} // namespace agrt
