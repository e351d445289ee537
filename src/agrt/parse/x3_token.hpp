#pragma once

#include <agrt/parse/x3_basics.hpp>

namespace agrt {

/// Matches a token of one of the kinds, and stores it in the frame's slot unless that is null.
template <auto Slot, TokenKind... Kinds>
struct TokenParser : Primitive<TokenParser<Slot, Kinds...>> {
    static constexpr std::array<TokenKind, sizeof...(Kinds)> kinds{Kinds...};

    template <class Checker, class Frame>
    [[gnu::always_inline]] static bool match(TokenIterator& first, const Context<Checker>& context,
                                             [[maybe_unused]] Frame& frame) {
        Input& input = context.val.input;
        const TokenIndex at = first.index;
        const TokenKind kind = input.tokens.kind(at);
        if (((kind != Kinds) && ...)) return input.fail(at, kinds.data(), kinds.size());
        if constexpr (!std::is_null_pointer_v<decltype(Slot)>) {
            // A slot for one token is harmless to fill in a skim.
            if (std::is_same_v<decltype(Slot), Token Frame::*> || input.acting) {
                Token& token = nextIn(frame.*Slot, context.val.scratch);
                token.span = input.tokens.lexeme(at).span;
                token.name = input.tokens.name(at);
                token.entry = {};
            }
        }
        first.index = at + 1;
        input.tokens.reach(at + 1);
        return true;
    }
};

template <TokenKind... Kinds>
inline constexpr TokenParser<nullptr, Kinds...> token{};

template <auto Slot, TokenKind... Kinds>
inline constexpr TokenParser<Slot, Kinds...> namedToken{};

} // namespace agrt
