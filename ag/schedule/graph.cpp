#include "ag/schedule/graph.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

/// A depth-first walk that lists each step after its needs, and notes the first cycle.
struct Walk {
    enum class State { unseen, open, done };

    const Graph& graph;
    std::vector<State> states = std::vector(graph.nodes.size(), State::unseen);
    std::vector<int> order{};
    std::vector<int> cycle{};

    void from(int root) {
        if (states[root] != State::unseen) return;
        std::vector<int> path{root};
        std::vector<std::size_t> nextNeed{0};
        while (!path.empty()) {
            states[path.back()] = State::open;
            const std::vector<int>& needs = graph.nodes[path.back()].step.needs;
            if (nextNeed.back() == needs.size()) {
                states[path.back()] = State::done;
                order.push_back(path.back());
                path.pop_back();
                nextNeed.pop_back();
            } else if (const int need = needs[nextNeed.back()++]; states[need] == State::unseen) {
                path.push_back(need);
                nextNeed.push_back(0);
            } else if (states[need] == State::open && cycle.empty()) {
                cycle.assign(std::ranges::find(path, need), path.end());
            }
        }
    }
};

} // namespace

std::vector<int> Graph::inOrder(const std::vector<int>& preferred) const {
    Walk walk{*this};
    for (const int step : preferred) walk.from(step);
    return walk.order;
}

std::vector<bool> Graph::neededBy(const std::vector<int>& from) const {
    std::vector<bool> needed(nodes.size());
    for (const int step : inOrder(from)) needed[step] = true;
    return needed;
}

void Graph::grantWishes() {
    for (int step = 0; step < std::ssize(nodes); ++step)
        for (const int wish : nodes[step].wishes)
            if (!neededBy({wish})[step]) nodes[step].step.needs.push_back(wish);
}

std::vector<int> Graph::findCycle() const {
    Walk walk{*this};
    for (int step = 0; step < std::ssize(nodes); ++step) walk.from(step);
    return walk.cycle;
}

} // namespace ag::schedule
