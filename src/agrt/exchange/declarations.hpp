#pragma once

#include <agrt/exchange/format.hpp>

namespace agrt::exchange {

/// Where the spec has a type or a namespace that a file describes.
struct Declaration {
    std::size_t index;
    std::vector<std::size_t> fields; ///< Its parts or entry attributes, in the file's order.
};

/// By their numbers in the file.
struct Declarations {
    std::vector<Declaration> types;
    std::vector<Declaration> namespaces;
};

/// Finds each by name, and refuses the file if the spec has not kept it.
Declarations readDeclarations(ByteReader& in, const Language& language);

/// Refuses a file that the spec no longer fits.
[[noreturn]] void refuseAsOutdated(const ByteReader& in, const std::string& difference);

} // namespace agrt::exchange
