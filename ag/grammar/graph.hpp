#pragma once

#include <boost/dynamic_bitset.hpp>

#include <vector>

namespace ag::grammar {

using Set = boost::dynamic_bitset<>;
/// The successors of each vertex.
using Graph = std::vector<std::vector<int>>;

std::vector<int> members(const Set& set);

/// Grows the set of each vertex until it includes those of its successors.
void includeSuccessors(const Graph& graph, std::vector<Set>& sets);

/// For each vertex, those that one or more edges lead to.
std::vector<Set> reachable(const Graph& graph);

/// The vertices that share a cycle with one, given what each reaches.
Set cycleMates(const std::vector<Set>& reaches, int vertex);

/// The vertices of a shortest path of one or more edges, with both ends. Empty if there is none.
std::vector<int> shortestPath(const Graph& graph, int from, int to);

} // namespace ag::grammar
