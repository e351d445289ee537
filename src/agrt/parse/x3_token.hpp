#pragma once

#include <agrt/parse/x3_basics.hpp>

namespace agrt {

/// Matches a token of one of the kinds, and stores it in the frame's slot unless that is null.
template <auto Slot, TokenKind... Kinds>
struct TokenParser : Primitive<TokenParser<Slot, Kinds...>> {
    static constexpr std::array<TokenKind, sizeof...(Kinds)> kinds{Kinds...};

    template <class Checker, class Frame>
    static bool match(TokenIterator& first, const Context<Checker>& context, [[maybe_unused]] Frame& frame) {
        Input& input = context.val.input;
        const TokenIndex at = first.index;
        const TokenKind kind = input.tokens.kind(at);
        if (((kind != Kinds) && ...)) return input.fail(at, kinds.data(), kinds.size());
        if constexpr (!std::is_null_pointer_v<decltype(Slot)>) {
            if (input.acting)
                nextIn(frame.*Slot, context.val.scratch) = {
                    {input.tokens.begin(at), input.tokens.end(at)}, input.tokens.name(at), {}};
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
