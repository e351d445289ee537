// The part of Derivations that finds what is behind a diagnostic.

#include "ag/explain/derivation.hpp"

#include <algorithm>

namespace ag::explain {

std::vector<Fact> Derivations::causesOf(const agrt::Diagnostic& diagnostic) {
    const agrt::Tree tree = result_.tree();
    const agrt::Span span = inTree(diagnostic.where);
    const auto node = tree.reporter(span, diagnostic.message);
    const auto later =
        node ? readingsSince(*node, tree.readingsBefore(span, diagnostic.message)) : std::span<const std::size_t>();
    const bool isWritten = !later.empty() && pointOf(later.front()).op == Term::Op::report;
    if (!isWritten && diagnostic.code == "duplicate-name") return causesOfDuplicate(diagnostic);
    const bool isCycle = !isWritten && diagnostic.code == "cycle";
    if (std::vector<Fact> facts = isCycle ? causesOfCycle(span) : std::vector<Fact>(); !facts.empty()) return facts;
    const auto rule = ruleOf(later);
    if (!rule || !(isWritten || isCycle || diagnostic.code == "unknown-name" || diagnostic.code == "rule")) return {};
    return {{"the rule", {}, node->span(), "", numberOf(Origin{node, *rule})}};
}

std::vector<Fact> Derivations::causesOfDuplicate(const agrt::Diagnostic& diagnostic) {
    std::vector<Fact> facts;
    const auto add = [&](const char* label, agrt::Span name) {
        if (auto origin = finder_.ofDeclaration(name)) {
            origin->isDuplicate = name == inTree(diagnostic.where);
            facts.push_back({label, {}, name, "", numberOf(origin)});
        }
    };
    add("this declaration", inTree(diagnostic.where));
    for (const agrt::Note& note : diagnostic.notes) add("the earlier declaration", inTree(note.where));
    return facts;
}

// A cycle is reported at a name on it, and what lies on it gets the error value.
std::vector<Fact> Derivations::causesOfCycle(agrt::Span span) {
    const auto entry = finder_.declaredAt(span);
    if (!entry) return {};
    const std::vector<Fact> all = attributesOf(*entry);
    std::vector<Fact> lost;
    std::ranges::copy_if(all, std::back_inserter(lost), [](const Fact& fact) { return fact.value->text == "?"; });
    return lost.empty() ? all : lost;
}

} // namespace ag::explain
