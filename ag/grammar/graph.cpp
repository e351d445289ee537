#include "ag/grammar/graph.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace ag::grammar {

std::vector<int> members(const Set& set) {
    std::vector<int> result;
    for (auto bit = set.find_first(); bit != Set::npos; bit = set.find_next(bit)) result.push_back(int(bit));
    return result;
}

void includeSuccessors(const Graph& graph, std::vector<Set>& sets) {
    Graph predecessors(graph.size());
    for (int vertex = 0; vertex < std::ssize(graph); ++vertex)
        for (int successor : graph[vertex]) predecessors[successor].push_back(vertex);

    std::deque<int> grown(graph.size());
    std::iota(grown.begin(), grown.end(), 0);
    std::vector<bool> queued(graph.size(), true);
    for (; !grown.empty(); grown.pop_front()) {
        const int vertex = grown.front();
        queued[vertex] = false;
        for (int predecessor : predecessors[vertex]) {
            if (sets[vertex].is_subset_of(sets[predecessor])) continue;
            sets[predecessor] |= sets[vertex];
            if (!queued[predecessor]) grown.push_back(predecessor);
            queued[predecessor] = true;
        }
    }
}

std::vector<Set> reachable(const Graph& graph) {
    std::vector<Set> sets(graph.size(), Set(graph.size()));
    for (int vertex = 0; vertex < std::ssize(graph); ++vertex) {
        std::vector<int> open = graph[vertex];
        while (!open.empty()) {
            const int next = open.back();
            open.pop_back();
            if (sets[vertex].test_set(next)) continue;
            if (next < vertex)
                sets[vertex] |= sets[next];
            else
                open.insert(open.end(), graph[next].begin(), graph[next].end());
        }
    }
    return sets;
}

Set cycleMates(const std::vector<Set>& reaches, int vertex) {
    Set mates(reaches.size());
    for (int other : members(reaches[vertex])) mates[other] = reaches[other][vertex];
    return mates;
}

std::vector<int> shortestPath(const Graph& graph, int from, int to) {
    std::vector<int> cameFrom(graph.size(), -1);
    for (std::deque<int> open{from}; !open.empty() && cameFrom[to] < 0; open.pop_front()) {
        for (int next : graph[open.front()]) {
            if (cameFrom[next] >= 0) continue;
            cameFrom[next] = open.front();
            open.push_back(next);
        }
    }
    if (cameFrom[to] < 0) return {};
    std::vector<int> path{to, cameFrom[to]};
    while (path.back() != from) path.push_back(cameFrom[path.back()]);
    std::ranges::reverse(path);
    return path;
}

} // namespace ag::grammar
