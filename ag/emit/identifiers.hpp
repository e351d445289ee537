#pragma once

#include "ag/model/spec.hpp"

#include <map>
#include <set>

namespace ag::emit {

/// Hands out distinct C++ names. A name from the spec always gets a prefix or a final underscore, which keeps it
/// from being a keyword, a macro or one of the generator's own.
class Namer {
public:
    std::string prefixed(std::string_view prefix, std::string_view name) { return unique(prefix, name, ""); }
    /// For members and variables.
    std::string plain(std::string_view name);

private:
    std::string unique(std::string_view prefix, std::string_view name, std::string_view suffix);

    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

/// The names at namespace scope, and of attributes. Each list runs beside the spec's.
struct Identifiers {
    explicit Identifiers(const Spec& spec);

    Namer namer;
    std::vector<std::string> tokens;
    std::vector<std::string> constructors;
    std::vector<std::string> constants; ///< For structural types without parts.
    std::vector<std::string> namespaces;
    std::vector<std::string> entryAttributes;
    std::vector<std::string> attributes;
    std::vector<std::string> functions;
    std::vector<std::string> productions; ///< Stems, to go after a prefix.
};

} // namespace ag::emit
