#include "ag/model/wording.hpp"

namespace ag {

std::string oneLine(std::string_view text) {
    std::string line;
    for (const char each : text) {
        if (std::string_view(" \t\n\r\f\v").find(each) == std::string_view::npos)
            line += each;
        else if (!line.empty() && line.back() != ' ')
            line += ' ';
    }
    return line;
}

std::string_view stemOf(std::string_view name) { return name.substr(0, name.find_last_not_of("0123456789") + 1); }

std::string headingOf(const Spec& spec, const Production& production) {
    const std::string symbols = production.items.empty() ? "/* empty */" : oneLine(production.where.text());
    return spec.nonterminals[production.nonterminal].name + " : " + symbols;
}

std::string nameOf(const Spec& spec, const Production& production) {
    if (production.label.empty()) return headingOf(spec, production);
    return spec.nonterminals[production.nonterminal].name + '@' + production.label;
}

std::string placeOf(const Location& where) {
    const std::string& path = where.source->name();
    return path.substr(path.rfind('/') + 1) + ':' + std::to_string(where.source->position(where.span.begin).line);
}

std::optional<std::string> copiedOccurrence(const Production& production, int attribute) {
    std::optional<std::string> child;
    for (const Rule& rule : production.rules)
        if (rule.form == Rule::Form::output && rule.target == attribute && rule.where == production.where)
            forEachTerm(rule.term, [&](const Term& term) {
                if (term.op == Term::Op::occurrence) child = production.occurrences[term.index].name;
            });
    return child;
}

} // namespace ag
