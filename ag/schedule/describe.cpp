#include "ag/model/wording.hpp"
#include "ag/schedule/schedule.hpp"

#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ag::schedule {

namespace {

std::string describeDeferred(const Schedule& schedule, const Production& production, const Timetable& table,
                             const Cause& cause) {
    std::vector<std::string_view> declared;
    std::vector<std::string_view> skimmed;
    for (const Declaration& declaration : production.declarations)
        declared.emplace_back(declaration.name.empty() ? "a computed name" : declaration.name.c_str());
    for (const Occurrence& child : production.occurrences)
        if (child.nonterminal != absent)
            (schedule.facts.nonterminals[child.nonterminal].framed ? declared : skimmed).emplace_back(child.name);

    std::string text = fmt::format("    because {}: `{}` at {}\n", cause.text, oneLine(cause.where.text()),
                                   agrt::describe(cause.where));
    if (!declared.empty()) text += fmt::format("    declared while parsing: {}\n", fmt::join(declared, ", "));
    if (!skimmed.empty()) text += fmt::format("    skimmed, and checked later: {}\n", fmt::join(skimmed, ", "));
    return text + (table.awaited == std::ssize(table.steps)
                       ? ""
                       : "    its lazy parts wait until no definition is under way\n");
}

} // namespace

std::string describe(const Spec& spec, const Schedule& first, const Schedule* exact) {
    std::string parsing;
    std::string deferred;
    std::string afterCycle;
    for (std::size_t i = 0; const Production& production : spec.productions) {
        const Timetable& table = first.productions[i];
        const std::string line = "  " + headingOf(spec, production) + "\n";
        if (table.deferred)
            deferred += line + describeDeferred(first, production, table, *table.deferred);
        else
            parsing += line;
        if (exact != nullptr && exact->productions[i].deferred && !table.deferred) afterCycle += line;
        ++i;
    }
    return "Computed while parsing:\n" + (parsing.empty() ? "  nothing\n" : parsing) + "Deferred:\n" +
           (deferred.empty() ? "  nothing\n" : deferred) +
           (afterCycle.empty() ? "" : "Deferred too when a program meets a cycle and is checked again:\n" + afterCycle);
}

} // namespace ag::schedule
