#pragma once

#include <agrt/lex/name_table.hpp>
#include <agrt/values/items.hpp>

namespace agrt {

std::strong_ordering compareInts(const NameTable& texts, Int a, Int b);

/// The items of a list or tuple, or those of a set or map by ascending keys. No address decides the order.
std::vector<Word> itemsInOrder(const NameTable& texts, const SortInfo& sort, Word word);

} // namespace agrt
