#include "ag/explain/phrasing.hpp"

#include "ag/model/wording.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/text/utf8.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace ag::explain {

std::string shortened(std::string_view text, std::size_t longest) {
    // Enough to fill the line unless it is nearly all indentation, and so a long phrase costs no more than a short one.
    const std::string_view start = text.substr(0, 16 * longest);
    std::string line = oneLine(start);
    if (line.size() <= longest && start.size() == text.size()) return agrt::printable(line);
    std::size_t end = std::min(line.size(), longest - 3);
    while (end > 0 && agrt::continuesCharacter(line[end])) --end;
    return agrt::printable(line.substr(0, end)) + "...";
}

std::string qualified(std::string_view owner, std::string_view attribute) {
    return fmt::format("{}.{}", shortened(owner, maxPhraseLength), attribute);
}

namespace {

std::string printValue(const agrt::Value& value) {
    using Kind = agrt::SortInfo::Kind;
    if (value.isError()) return "?";
    const std::string text = shortened(value.text(), maxValueLength);
    switch (value.sort().kind) {
    case Kind::option: return value.items().empty() ? "none" : printValue(value.items().front());
    case Kind::list: {
        if (value.sort().element->kind != Kind::list) return '[' + text + ']';
        std::string lists;
        for (const agrt::Value& item : value.items())
            if (lists.size() <= maxValueLength) lists += (lists.empty() ? "" : ", ") + printValue(item);
        return '[' + shortened(lists, maxValueLength) + ']';
    }
    case Kind::text: return '"' + text + '"';
    case Kind::entry: return "the entry '" + text + "'";
    default: return text;
    }
}

} // namespace

ValueText describeValue(const agrt::Value& value, TypeHistory& history) {
    std::string text = printValue(value);
    return {std::move(text), history.takePrinted()};
}

std::vector<std::variant<std::string, TypeVariable>> ValueText::pieces() const {
    std::vector<std::variant<std::string, TypeVariable>> pieces{""};
    for (std::string_view rest = text; !rest.empty();) {
        const agrt::Character next = agrt::firstCharacter(rest);
        if (const std::size_t index = next.code - TypeHistory::firstPlaceholder; index < variables.size())
            pieces.insert(pieces.end(), {variables[index], ""});
        else
            std::get<std::string>(pieces.back()) += rest.substr(0, next.size);
        rest.remove_prefix(next.size);
    }
    return pieces;
}

std::string describeFailure(const Point& report) {
    const std::string condition = report.label.empty() ? "this rule always reports" : report.label;
    return fmt::format("{} ({})", shortened(condition, maxRuleLength), placeOf(report.where));
}

std::string firstValueOf(const Attribute& attribute) {
    const std::string_view value = attribute.root ? attribute.root->term.where.text() : "?";
    return fmt::format("{} starts as {}", attribute.name, shortened(value, maxRuleLength));
}

RuleText describeRule(const Spec& spec, const Production& production, int rule) {
    const Rule& own = production.rules[rule];
    if (own.form == Rule::Form::output && own.where == production.where) {
        const Attribute& attribute = spec.attributes[own.target];
        const std::string target = qualified(spec.nonterminals[production.nonterminal].name, attribute.name);
        const auto copied = copiedOccurrence(production, own.target);
        return {copied ? fmt::format("{} is copied from {}", target, *copied) : target + " has its default", own.where};
    }
    if (std::ranges::count(production.declarations, own.where, &Declaration::where) > 0)
        return {shortened(own.where.text(), maxRuleLength) + " gives the default", own.where};
    return {shortened(own.where.text(), maxRuleLength), own.where};
}

} // namespace ag::explain
