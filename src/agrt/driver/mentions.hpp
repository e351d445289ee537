#pragma once

#include <agrt/values/blocks.hpp>
#include <agrt/values/language.hpp>
#include <agrt/values/value.hpp>

namespace agrt {

/// A Reference in half the room.
struct Mention {
    Span span;
    Word word; ///< The entry, whose address is even, plus one if this declares it.

    [[nodiscard]] bool declares() const { return (word & 1U) != 0; }
    [[nodiscard]] Entry entry() const { return {word & ~Word{1}}; }
};

/// Puts them in source order, without repeats, and with one entry for all the declarations of a `redeclared` name.
void putInOrder(LargeVector<Mention>& mentions, const Language& language);

} // namespace agrt
