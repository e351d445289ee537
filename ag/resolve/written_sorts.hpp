#pragma once

#include "ag/resolve/resolve.hpp"

namespace ag {

/// The tuples, lists and other sorts in one. Each `let` or `sort` could double their number.
inline constexpr int maxSortSize = 500;

/// Gives `broken` after a report.
Sort resolveSort(Resolved& resolved, Problems& problems, const syntax::Sort& written);
/// What a `sort` declaration stands for.
Sort resolveAlias(Resolved& resolved, Problems& problems, int alias, Location use);
/// The tuple, set or map itself or, after a report of what it cannot hold, `broken`.
Sort checkContents(Sort sort, const Spec& spec, Problems& problems, Location where);

} // namespace ag
