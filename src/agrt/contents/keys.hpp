#pragma once

#include <agrt/types/type_table.hpp>

namespace agrt {

/// Numbers the keys of all sets and maps. Equal keys of one sort get one number.
class Keys {
public:
    // In place of a number.
    static constexpr std::uint32_t unknown = 0; ///< No set has it.
    static constexpr std::uint32_t holdsError = ~0U;
    static constexpr std::uint32_t holdsLooseType = ~1U; ///< What it equals cannot be told from its word.

    Keys(const TypeTable& types, std::size_t maxBytes);
    ~Keys();

    std::uint32_t find(const SortInfo& sort, Word key) { return numberOf(sort, key, false); }
    std::uint32_t add(const SortInfo& sort, Word key) { return numberOf(sort, key, true); }
    /// The error value if a key has no number, and then `fault` says why. The items of a map are pairs.
    Set makeSet(Arena& arena, const SortInfo& item, bool isMap, List<Any> items, std::uint32_t& fault);

private:
    struct Table;

    std::uint32_t numberOf(const SortInfo& sort, Word key, bool adds);
    std::uint32_t numberOf(std::uint32_t prefix, Word word, bool adds);

    const TypeTable& types_;
    std::size_t maxKeys_;
    std::unique_ptr<Table> table_;
};

} // namespace agrt
