#pragma once

#include <string>
#include <vector>

namespace ag {

/// An index that refers to nothing.
inline constexpr int absent = -1;

struct Sort {
    enum class Kind {
        nothing,
        type,
        boolean,
        integer,
        text,
        scope,
        entry,
        enumeration,
        node,
        token,
        list,
        option,
        tuple,
        set,
        map
    };
    Kind kind = Kind::nothing; ///< `nothing` is the sort of statements.
    int index = absent;        ///< The enum; or, where known, an entry's namespace or a node's nonterminal.
    std::vector<Sort> inner{}; ///< The element of a list, option or set; the pair of a map; the fields of a tuple.
    std::vector<std::string> fields{}; ///< Their names, if they have any.

    [[nodiscard]] const Sort& element() const { return inner.front(); }
};

} // namespace ag
