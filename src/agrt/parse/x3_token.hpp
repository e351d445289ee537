#pragma once

#include <agrt/parse/x3_basics.hpp>

namespace agrt {

/// Matches a token of one of the kinds, and stores it in the frame's slot unless that is null. With no kinds it takes
/// the token that a decision has just seen.
template <auto Slot, TokenKind... Kinds>
struct TokenParser : Primitive<TokenParser<Slot, Kinds...>> {
    static constexpr std::array<TokenKind, sizeof...(Kinds)> kinds{Kinds...};

    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
        Input& input = context.val.input;
        const Lexeme& next = *first.token;
        if (sizeof...(Kinds) != 0 && ((next.kind != Kinds) && ...)) {
            input.fail(input.tokens.indexOf(&next), kinds.data(), kinds.size());
            return false;
        }
        if constexpr (!std::is_null_pointer_v<decltype(Slot)>) {
            // A slot for one token is harmless to fill in a skim.
            if (std::is_same_v<decltype(Slot), Token Frame::*> || input.acts()) {
                Token& token = nextIn(frame.*Slot, context.val.scratch);
                token.span = next.span;
                token.name = next.name;
            }
        }
        first.token = input.tokens.after(first.token);
        return true;
    }
};

template <TokenKind... Kinds>
inline constexpr TokenParser<nullptr, Kinds...> token{};
template <auto Slot, TokenKind... Kinds>
inline constexpr TokenParser<Slot, Kinds...> namedToken{};

// The same at the start of a branch, where the kinds are only for the reader.
template <TokenKind... Kinds>
inline constexpr TokenParser<nullptr> seenToken{};
template <auto Slot, TokenKind... Kinds>
inline constexpr TokenParser<Slot> seenNamedToken{};

} // namespace agrt
