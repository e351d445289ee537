#include "ag/grammar/walker.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

namespace ag::grammar {

Walker::Reach Walker::reach(Places open, const Set& wanted, const Options& options) {
    using enum Network::Node::Kind;
    Reach reach;
    boost::unordered_flat_set<std::pair<int, int>> visited;
    while (!open.empty() && !isExhausted()) {
        const Place at = open.back();
        open.pop_back();
        ++work_;
        if (at == Place{options.stop}) {
            reach.stopped = true;
            continue;
        }
        const Network::Node& node = network_.nodes[at.node];
        if (!node.canEnd && !network_.first[at.node].intersects(wanted)) continue;
        if (node.kind != tokens && !visited.emplace(at.node, at.stack).second) continue;
        if (node.kind == tokens) {
            reach.readers.push_back(at);
        } else if (node.kind == call) {
            if (!options.skips || !options.skips(at))
                open.push_back({network_.entries[node.callee], push(at.stack, node.next.front())});
        } else if (node.kind == fork) {
            for (int next : node.next) open.push_back({next, at.stack});
        } else if (at.stack != Stacks::empty) {
            open.push_back({stacks_.top(at.stack), stacks_.pop(at.stack)});
        } else {
            reach.returns = true;
            if (options.guessesCallers && network_.follow[node.routine].intersects(wanted))
                for (int next : network_.returns[node.routine]) open.push_back({next});
        }
    }
    return reach;
}

Places Walker::read(const Places& readers, int token) const {
    Places places;
    for (const Place reader : readers)
        if (network_.first[reader.node][token]) places.push_back(after(reader));
    std::ranges::sort(places);
    places.erase(std::ranges::unique(places).begin(), places.end());
    return places;
}

int Walker::stackOn(int stack, int base) {
    if (stack == Stacks::empty) return base;
    const int below = stackOn(stacks_.pop(stack), base);
    return push(below, stacks_.top(stack));
}

int Walker::stackOf(std::span<const int> nodes) {
    return nodes.empty() ? Stacks::empty : push(stackOf(nodes.subspan(1)), nodes.front());
}

void Walker::addFrames(Place place, std::vector<int>& frames) const {
    if (place.node != absent) frames.push_back(place.node);
    for (int stack = place.stack; stack != Stacks::empty; stack = stacks_.pop(stack))
        frames.push_back(stacks_.top(stack));
}

int Walker::nesting(int stack) const {
    std::vector<int> frames;
    addFrames({absent, stack}, frames);
    std::ptrdiff_t most = 0;
    for (int frame : frames) most = std::max(most, std::ranges::count(frames, frame));
    return int(most);
}

/// A call that ends its routine needs no frame, so right recursion is a loop. The bottom one says whose stack it is.
int Walker::push(int stack, int node) {
    return stack != Stacks::empty && network_.isSpent(node) ? stack : stacks_.push(stack, node);
}

} // namespace ag::grammar
