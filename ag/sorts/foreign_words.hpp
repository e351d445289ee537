#pragma once

// What other languages call the things of a spec, for the messages about unknown names.

#include <string_view>

namespace ag {

inline bool meansNone(std::string_view name) {
    return name == "null" || name == "NULL" || name == "nil" || name == "nullptr";
}

inline bool meansLen(std::string_view name) { return name == "length" || name == "size" || name == "count"; }

} // namespace ag
