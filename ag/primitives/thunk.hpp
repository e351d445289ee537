// How the interpreter calls a primitive.
#pragma once

#include <agrt/values/value.hpp>

#include <array>

namespace agrt {
class Check;
}

namespace ag {

enum class Store : std::uint8_t { constants, globals, locals, frame, node };
using Stores = std::array<agrt::Word*, 5>;

struct Address {
    std::uint32_t offset = 0;
    Store store = Store::constants;
    bool isItself = false; ///< The operand is the address, not the word there.

    [[nodiscard]] agrt::Word& word(const Stores& stores) const { return stores[std::size_t(store)][offset]; }
    [[nodiscard]] agrt::Word read(const Stores& stores) const {
        return isItself ? agrt::wordFor(&word(stores)) : word(stores);
    }
};

/// `arguments[-1].offset` is how many there are.
using Thunk = agrt::Word (*)(agrt::Check& checker, const Address* arguments, const Stores& stores);

} // namespace ag
