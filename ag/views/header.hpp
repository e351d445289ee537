// The header of typed views as data: every name chosen, and nothing printed yet.
#pragma once

#include "ag/model/spec.hpp"

#include <set>

namespace ag::views {

struct Accessor {
    std::string type;
    std::string name;
    std::string body; ///< The expression that it returns.
};

struct View {
    std::string name;
    std::string comment{};
    std::string base{};               ///< If empty, it holds a TreeNode as `viewed` and is of no family.
    std::string admits{};             ///< A condition on `view`, which has the type of the root of its family.
    std::optional<int> caseIndex{};   ///< Then that is the condition.
    std::vector<std::string> cases{}; ///< The views that its `visit` tells apart.
    bool isMadeFromCase = false;      ///< A case converts to it, but only explicitly.
    std::vector<Accessor> accessors{};
};

/// The views of one C++ namespace.
struct Family {
    std::string space; ///< Empty for the nodes.
    std::string root;  ///< The runtime's class that they all derive from.
    std::vector<View> views{};
};

struct EnumView {
    std::string name;
    std::vector<std::pair<std::string, std::string>> values; ///< In C++, and in the spec.
};

/// A tuple with named fields.
struct TupleView {
    std::string name;
    std::vector<std::pair<std::string, std::string>> fields; ///< The type and the name of each.
};

struct Header {
    std::string language;
    std::string start;
    std::vector<EnumView> enums;
    std::vector<TupleView> tuples; ///< Each comes after those that it holds.
    Family types{"types", "agrt::views::Type"};
    Family names{"names", "agrt::views::Entry"};
    Family nodes{"", "agrt::views::Node"};
    std::set<std::string> mayBeMacros;
};

Header planHeader(const Spec& spec);
/// The text of x_views.hpp, without the first comment.
std::string printHeader(const Header& header);

} // namespace ag::views
