#include "ag/lsp/sorts_in_text.hpp"

#include "ag/resolve/sort_algebra.hpp"

#include <map>

namespace ag::lsp {

namespace {

/// Those that are written in the spec's own file, by their offset.
std::map<std::uint32_t, const Variable*> variablesOf(const Spec& spec) {
    std::map<std::uint32_t, const Variable*> found;
    const auto add = [&](const std::vector<Variable>& variables) {
        for (const Variable& each : variables)
            if (each.where.source == spec.source && each.where.text() == each.name && !each.name.empty())
                found.emplace(each.where.span.begin, &each);
    };
    for (const Production& production : spec.productions) add(production.variables);
    for (const Function& function : spec.functions) add(function.body.variables);
    for (const Builtin& builtin : spec.builtins) add(builtin.body.variables);
    return found;
}

} // namespace

std::optional<agrt::lsp::Hover> sortAt(const Spec& spec, std::uint32_t offset) {
    const agrt::Span cursor{offset, offset + 1};
    for (const auto& [begin, variable] : variablesOf(spec))
        if (variable->where.span.covers(cursor))
            return {{variable->where.span, variable->name + ": " + sorts::spell(variable->sort, spec)}};
    const Term* smallest = nullptr;
    forEachTermOf(spec, [&](const Term& term) {
        if (!term.implicit && term.where.source == spec.source && term.where.span.covers(cursor) &&
            (smallest == nullptr || term.where.span.size() < smallest->where.span.size()))
            smallest = &term;
    });
    if (smallest == nullptr || smallest->sort.kind == Sort::Kind::nothing) return std::nullopt;
    const std::string name = smallest->op == Term::Op::variable ? std::string(smallest->where.text()) + ": " : "";
    return {{smallest->where.span, name + sorts::spell(smallest->sort, spec)}};
}

std::vector<agrt::lsp::Hint> sortHints(const Spec& spec, agrt::Span within) {
    std::vector<agrt::lsp::Hint> hints;
    for (const auto& [begin, variable] : variablesOf(spec)) {
        const std::string_view text = spec.source->text();
        const agrt::Span name = variable->where.span;
        if (within.covers(name) && text.substr(0, begin).ends_with("let ") && !text.substr(name.end).starts_with(':'))
            hints.push_back({name.end, ": " + sorts::spell(variable->sort, spec)});
    }
    return hints;
}

std::string attributesOf(const Spec& spec, std::string_view nonterminal) {
    const auto found = std::ranges::find(spec.nonterminals, nonterminal, &Nonterminal::name);
    if (found == spec.nonterminals.end()) return "";
    std::string lines;
    for (const int index : found->attributes)
        lines += "\nsyn " + spec.attributes[index].name + ": " + sorts::spell(spec.attributes[index].sort, spec);
    return lines;
}

} // namespace ag::lsp
