#pragma once

// How generated grammars sit on X3. The context is the checker. The rule context is the Node being built or, inside
// an alternative, its frame. X3's own attributes are not used.

#include <agrt/eval/evaluator.hpp>

// The other X3 headers take this one for granted.
#include <boost/spirit/home/x3/core/parser.hpp>

#include <boost/spirit/home/x3/core/action.hpp>
#include <boost/spirit/home/x3/nonterminal/rule.hpp>
#include <boost/spirit/home/x3/operator/sequence.hpp>

namespace agrt {

namespace x3 = boost::spirit::x3;

/// A position in the checker's token window. The window never ends, so parsers ignore `last`. It may move during a
/// parse, which spoils copies of the iterator; X3 reads those only after a failure.
struct TokenIterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = Lexeme;
    using difference_type = std::ptrdiff_t;
    using pointer = const Lexeme*;
    using reference = const Lexeme&;

    const Lexeme* token;

    reference operator*() const { return *token; }
    TokenIterator& operator++() { return ++token, *this; }
    friend bool operator==(TokenIterator, TokenIterator) = default;
};

inline constexpr TokenIterator noEnd{nullptr};

struct CheckerTag;
template <class Checker>
using Context = x3::context<CheckerTag, Checker>;

/// The base of our parsers. Each has `match(first, context, frame)`.
template <class Derived>
struct Primitive : x3::parser<Derived> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false; // NOLINT(readability-identifier-naming)

    template <class Checker, class Frame, class Attribute>
    bool parse(TokenIterator& first, const TokenIterator&, const Context<Checker>& context, Frame& frame,
               Attribute&) const {
        return static_cast<const Derived&>(*this).match(first, context, frame);
    }
};

/// Matches the empty text.
struct Nothing : Primitive<Nothing> {
    template <class Checker, class Frame>
    static bool match(TokenIterator&, const Context<Checker>&, Frame&) {
        return true;
    }
};
inline constexpr Nothing nothing{};

/// A load that spans two recent stores stalls, so a node is copied in the pieces in which it was written.
template <class Node>
void copyNode(Node& to, const Node& from) {
    const auto alone = [](auto piece) {
        asm("" : "+r"(piece));
        return piece;
    };
    to.span.begin = alone(from.span.begin);
    to.span.end = alone(from.span.end);
#pragma GCC unroll 16
    for (std::size_t i = 1; i < sizeof(Node) / sizeof(Word); ++i)
        reinterpret_cast<Word*>(&to)[i] = alone(reinterpret_cast<const Word*>(&from)[i]);
}

// A slot of a frame holds one occurrence, an optional one or a repeated one. These give the place for the next match.
template <class T>
T& nextIn(T& slot, Arena&) {
    return slot;
}
template <class T>
T& nextIn(Option<T>& slot, Arena&) {
    slot.present = Bool::of(true);
    return slot.held;
}
template <class T>
T& nextIn(List<T>& slot, Arena& arena) {
    return slot.append(arena);
}

} // namespace agrt
