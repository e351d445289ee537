#include "ag/testing/mutation.hpp"

#include "ag/testing/coverage.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace ag::testing {
namespace {

/// A mutant can make a recursive function run for ever. A test that passes this many probes has noticed it.
std::uint64_t maxProbes(const Outcome& usual) {
    return 100'000 + 10 * std::accumulate(usual.probes.begin(), usual.probes.end(), std::uint64_t{0});
}

/// Anything else that goes wrong while a mutant runs is a fault of agc, and ends it.
bool notices(const Outcome& usual, const Mutant& mutant, const interpret::Interpreter& language) {
    // A test that fails anyway would seem to notice every mutant.
    if (!usual.passed()) return false;
    interpret::Experiment experiment{.mutant = mutant.number, .maxProbes = maxProbes(usual)};
    try {
        return hitsOf(usual, mutant.probe) > 0 && !runTest(*usual.test, language.with(experiment)).passed();
    } catch (const interpret::Experiment::Endless&) {
        return true;
    }
}

} // namespace

MutationReport tryMutants(const interpret::Interpreter& language, const std::vector<Mutant>& mutants,
                          const std::vector<Outcome>& outcomes, const std::vector<Equivalence>& equivalences) {
    std::vector<const Outcome*> order;
    for (const Outcome& usual : outcomes) order.push_back(&usual);
    std::vector<bool> noticed;
    for (const Mutant& mutant : mutants) {
        const auto found = std::ranges::find_if(order, [&](auto* usual) { return notices(*usual, mutant, language); });
        noticed.push_back(found != order.end());
        // The next mutant is usually of the same rule, so this test goes first.
        if (found != order.end()) std::rotate(order.begin(), found, found + 1);
    }
    std::map<std::string_view, bool> noticedByName;
    std::string problems;
    const auto list = [&](const Location& where, std::string_view problem, const std::string& name) {
        problems += fmt::format("{}: {} `{}`\n", agrt::describe(where), problem, agrt::printable(name));
    };
    std::size_t survived = 0, equivalent = 0;
    for (std::size_t index = 0; index < mutants.size(); ++index) {
        const auto& mutant = mutants[index];
        noticedByName[mutant.name] = noticed[index];
        if (noticed[index]) continue;
        const bool marked =
            std::ranges::any_of(equivalences, [&](const auto& each) { return each.mutant.text == mutant.name; });
        ++(marked ? equivalent : survived);
        if (!marked) list(mutant.where, "no test notices", mutant.name);
    }
    for (const auto& [mutant, ofBase] : equivalences) {
        if (ofBase) continue;
        const auto found = noticedByName.find(mutant.text);
        if (found == noticedByName.end())
            list(mutant.where, "there is no mutant", mutant.text);
        else if (found->second)
            list(mutant.where, "a test notices, so this is not equivalent:", mutant.text);
    }
    return {problems + fmt::format("mutants: {} noticed, {} equivalent, {} survived\n",
                                   mutants.size() - survived - equivalent, equivalent, survived),
            problems.empty()};
}

} // namespace ag::testing
