#pragma once

// How generated grammars sit on X3. The context is the checker. The rule context is the node being built or, inside
// an alternative, its frame. X3's own attributes are not used.

#include <agrt/check/matching.hpp>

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
struct Matcher : x3::parser<Derived> {
    using attribute_type = x3::unused_type;
    static constexpr bool has_attribute = false; // NOLINT(readability-identifier-naming)

    template <class Checker, class Frame, class Attribute>
    bool parse(TokenIterator& first, const TokenIterator&, const Context<Checker>& context, Frame& frame,
               Attribute&) const {
        return static_cast<const Derived&>(*this).match(first, context, frame);
    }
};

/// Matches the empty text.
struct Nothing : Matcher<Nothing> {
    template <class Checker, class Frame>
    static bool match(TokenIterator&, const Context<Checker>&, Frame&) {
        return true;
    }
};
inline constexpr Nothing nothing{};

/// For a template argument that is null where there is nothing to store or to run.
template <auto Argument>
inline constexpr bool isGiven = !std::is_null_pointer_v<decltype(Argument)>;

template <auto Field, class Frame>
NodeRef fieldOr([[maybe_unused]] Frame& frame, [[maybe_unused]] NodeRef otherwise) {
    if constexpr (isGiven<Field>)
        return frame.*Field;
    else
        return otherwise;
}

} // namespace agrt
