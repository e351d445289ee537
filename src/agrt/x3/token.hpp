#pragma once

#include <agrt/x3/basics.hpp>

namespace agrt {

/// Matches a token of one of the kinds or, with no kinds, the one that a decision has just seen. The token goes into
/// the frame's field and to `After`, unless those are null.
template <auto Field, auto After, TokenKind... Kinds>
struct TokenParser : Matcher<TokenParser<Field, After, Kinds...>> {
    static constexpr std::array<TokenKind, sizeof...(Kinds)> kinds{Kinds...};

    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
        Input& input = context.val.input;
        if constexpr (sizeof...(Kinds) != 0)
            if (!expectToken(input, first.token, kinds)) return false;
        if constexpr (isGiven<Field> || isGiven<After>) {
            TokenWords unkept;
            const NodeRef node = fieldOr<Field>(frame, unkept);
            storeToken(node, *first.token);
            if constexpr (isGiven<After>)
                if (input.acts()) After(context.val, frame, node);
        }
        first.token = input.tokens.after(first.token);
        return true;
    }
};

template <TokenKind... Kinds>
inline constexpr TokenParser<nullptr, nullptr, Kinds...> token{};
template <auto Field, auto After, TokenKind... Kinds>
inline constexpr TokenParser<Field, After, Kinds...> namedToken{};

// The same at the start of a branch, where the kinds are only for the reader.
template <TokenKind... Kinds>
inline constexpr TokenParser<nullptr, nullptr> seenToken{};
template <auto Field, auto After, TokenKind... Kinds>
inline constexpr TokenParser<Field, After> seenNamedToken{};

} // namespace agrt
