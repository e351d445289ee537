#include "ag/grammar/usefulness.hpp"

#include "ag/codes.hpp"
#include "ag/grammar/graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ag::grammar {
namespace {

Graph uses(const Spec& spec, const auto& keep) {
    Graph graph(spec.nonterminals.size());
    for (const Production& production : spec.productions)
        for (const Occurrence& occurrence : production.occurrences)
            if (occurrence.nonterminal != absent && keep(occurrence.nonterminal))
                graph[production.nonterminal].push_back(occurrence.nonterminal);
    return graph;
}

/// One that merely uses an unproductive nonterminal is not at fault, so only the innermost cycles are reported.
void reportUnproductive(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics) {
    const auto needs = reachable(uses(spec, [&](int used) { return !shortest.ofRule(used); }));
    for (int index = 0; index < std::ssize(spec.nonterminals); ++index) {
        if (shortest.ofRule(index)) continue;
        const auto needed = members(needs[index]);
        if (!std::ranges::all_of(needed, [&](int other) { return other >= index && needs[other][index]; })) continue;
        std::vector<std::string_view> names;
        for (int other : needed) names.push_back(spec.nonterminals[other].name);
        const Nonterminal& nonterminal = spec.nonterminals[index];
        diagnostics.push_back({nonterminal.where, SpecCode("grammar"),
                               fmt::format("'{}' can never match: each of its alternatives needs another '{}'",
                                           nonterminal.name, fmt::join(names, "' or '"))});
    }
}

void warnOfUnreachable(const Spec& spec, agrt::Diagnostics& diagnostics) {
    const Set used = reachable(uses(spec, [](int) { return true; })).front();
    for (int index = 1; index < std::ssize(spec.nonterminals); ++index) {
        const Nonterminal& nonterminal = spec.nonterminals[index];
        if (used[index] || nonterminal.where.source != spec.source) continue;
        diagnostics.push_back({.where = nonterminal.where,
                               .code = SpecCode("grammar"),
                               .message = fmt::format("'{}' cannot be reached from the start, '{}'", nonterminal.name,
                                                      spec.nonterminals.front().name),
                               .severity = agrt::Severity::warning});
    }
}

} // namespace

void checkUsefulness(const Spec& spec, const ShortestSentences& shortest, agrt::Diagnostics& diagnostics) {
    reportUnproductive(spec, shortest, diagnostics);
    warnOfUnreachable(spec, diagnostics);
}

} // namespace ag::grammar
