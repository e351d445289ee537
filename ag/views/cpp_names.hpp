#pragma once

#include <set>
#include <string>

namespace ag::views {

/// Hands out the names of one C++ scope, each as near to the spec's as it can be.
class CppNames {
public:
    /// `mayBeMacros` collects the names in capitals, of all scopes.
    CppNames(std::set<std::string>& mayBeMacros, std::set<std::string> taken)
        : mayBeMacros_(&mayBeMacros), taken_(std::move(taken)) {}

    /// The name itself or, if that is a keyword or taken, the first free one of `name_`, `name_2`, `name_3` and so on.
    std::string operator()(std::string_view name);

private:
    std::set<std::string>* mayBeMacros_;
    std::set<std::string> taken_;
};

} // namespace ag::views
