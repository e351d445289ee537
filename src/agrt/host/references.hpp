#pragma once

#include <agrt/host/value.hpp>

namespace agrt {

/// A name in the program and the entry that it declares or means.
struct Reference {
    Span span;
    Symbol symbol;
    bool declares;
};

/// A value that a rule read, for an explanation.
struct Reading {
    std::uint32_t node; ///< The id of the node whose rules were running.
    int point;          ///< As the spec's `watch` numbers it.
    Value value;
    Span phrase;                 ///< If it is an attribute of a child.
    std::optional<Symbol> entry; ///< If it is an attribute of an entry.
};

} // namespace agrt
