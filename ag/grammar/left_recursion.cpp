#include "ag/grammar/left_recursion.hpp"

#include "ag/codes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ag::grammar {
namespace {

/// A nonterminal that can stand first in another.
struct Corner {
    int from;
    int to;
    bool hidden; ///< It is repeated or follows something that can be empty, so it cannot become a left operand.
    Location where;
};

class HeadFinder {
public:
    HeadFinder(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics)
        : spec_(spec), shortest_(shortest), diagnostics_(diagnostics), graph_(spec.nonterminals.size()),
          useCounts_(spec.nonterminals.size()) {
        for (const Production& production : spec.productions) {
            addCorners(production.nonterminal, production.items, false);
            for (const Occurrence& occurrence : production.occurrences)
                if (occurrence.nonterminal != absent) ++useCounts_[occurrence.nonterminal];
        }
    }

    std::vector<int> run() {
        const auto reaches = reachable(graph_);
        std::vector<int> heads(graph_.size(), absent);
        Set done(graph_.size());
        for (int index = 0; index < std::ssize(graph_); ++index) {
            if (done[index] || !reaches[index][index]) continue;
            const Set group = cycleMates(reaches, index);
            done |= group;
            const int head = refuseHidden(group) ? absent : chooseHead(group);
            for (int member : members(group)) heads[member] = head;
        }
        return heads;
    }

private:
    void addCorners(int from, std::span<const Symbol> sequence, bool hidden) {
        for (const Symbol& symbol : sequence) {
            addCorners(from, symbol, hidden);
            if (!shortest_.canBeEmpty(symbol)) return;
            hidden = true;
        }
    }

    void addCorners(int from, const Symbol& symbol, bool hidden) {
        if (symbol.form == Symbol::Form::nonterminal) {
            corners_.push_back({from, symbol.nonterminal, hidden, symbol.where});
            graph_[from].push_back(symbol.nonterminal);
        } else if (symbol.form == Symbol::Form::choice || symbol.form == Symbol::Form::optional) {
            for (const Symbol& part : symbol.parts) addCorners(from, part, hidden);
        } else {
            addCorners(from, symbol.parts, hidden || symbol.form != Symbol::Form::sequence);
        }
    }

    bool refuseHidden(const Set& group) {
        const auto corner = std::ranges::find_if(
            corners_, [&](const Corner& each) { return each.hidden && group[each.from] && group[each.to]; });
        if (corner == corners_.end()) return false;
        std::vector<int> cycle{corner->to};
        if (corner->to != corner->from) cycle = shortestPath(graph_, corner->to, corner->from);
        cycle.insert(cycle.begin(), corner->from);
        diagnostics_.push_back({corner->where, SpecCode("grammar"),
                                fmt::format("the left recursion {} is hidden in a repetition or behind something that "
                                            "can match nothing; write an alternative that starts with '{}'",
                                            show(cycle), spec_.nonterminals[corner->to].name)});
        return true;
    }

    /// The most used one is preferred, since the others are parsed through it.
    int chooseHead(const Set& group) {
        const auto cycle = cycleIn(group);
        std::vector<int> candidates(cycle.begin(), cycle.end() - 1);
        std::ranges::stable_sort(candidates, std::greater{}, [&](int member) { return useCounts_[member]; });
        const auto cycleWithout = [&](int member) { return cycleIn(Set(group).reset(member)); };
        while (!candidates.empty()) {
            const auto other = cycleWithout(candidates.front());
            if (other.empty()) return candidates.front();
            std::erase_if(candidates, [&](int member) { return std::ranges::count(other, member) == 0; });
        }
        // Only the head's loop ranks operators, so one that ends in itself has to be the head.
        const auto endings = findEndings(spec_, shortest_);
        for (int head : members(group))
            if (canNestLoops(Set(group).reset(head), endings)) return head;
        diagnostics_.push_back({spec_.nonterminals[cycle.front()].where, SpecCode("grammar"),
                                fmt::format("no one nonterminal lies on every cycle of this left recursion, which "
                                            "has {} and {}; that allows operators in only one of them, and {} further "
                                            "loops (maxInnerLoops), so merge two of them",
                                            show(cycle), show(cycleWithout(cycle.front())), maxInnerLoops)});
        return absent;
    }

    [[nodiscard]] bool canNestLoops(Set others, const std::vector<Set>& endings) const {
        for (int count = 0; count <= maxInnerLoops; ++count) {
            const auto cycle = cycleIn(others);
            if (cycle.empty()) return true;
            if (endings[cycle.front()][cycle.front()]) return false;
            others.reset(cycle.front());
        }
        return false;
    }

    [[nodiscard]] std::vector<int> cycleIn(const Set& group) const {
        Graph inner(graph_.size());
        for (const Corner& corner : corners_)
            if (group[corner.from] && group[corner.to]) inner[corner.from].push_back(corner.to);
        for (int member : members(group))
            if (auto cycle = shortestPath(inner, member, member); !cycle.empty()) return cycle;
        return {};
    }

    [[nodiscard]] std::string show(const std::vector<int>& cycle) const {
        std::vector<std::string_view> names;
        for (int member : cycle) names.push_back(spec_.nonterminals[member].name);
        return fmt::to_string(fmt::join(names, " -> "));
    }

    const Spec& spec_;
    const ShortestSentences& shortest_;
    agrt::Diagnostics& diagnostics_;
    Graph graph_;
    std::vector<Corner> corners_;
    std::vector<int> useCounts_;
};

void addEndings(std::span<const Symbol> sequence, const ShortestSentences& shortest, std::vector<int>& endings) {
    for (auto symbol = sequence.rbegin(); symbol != sequence.rend(); ++symbol) {
        if (symbol->form == Symbol::Form::nonterminal) endings.push_back(symbol->nonterminal);
        if (symbol->form == Symbol::Form::choice)
            for (const Symbol& part : symbol->parts) addEndings({&part, 1}, shortest, endings);
        else
            addEndings(
                std::span(symbol->parts).first(symbol->form == Symbol::Form::separated ? 1 : symbol->parts.size()),
                shortest, endings);
        if (!shortest.canBeEmpty(*symbol)) return;
    }
}

} // namespace

std::vector<Set> findEndings(const Spec& spec, const ShortestSentences& shortest) {
    Graph graph(spec.nonterminals.size());
    for (const Production& production : spec.productions)
        addEndings(production.items, shortest, graph[production.nonterminal]);
    return reachable(graph);
}

std::vector<int> findHeads(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics) {
    return HeadFinder(spec, shortest, diagnostics).run();
}

} // namespace ag::grammar
