#include "ag/emit/unit.hpp"

#include <algorithm>

namespace ag::emit {

namespace {

void markRanked(const plan::Parser& parser, std::vector<bool>& ranked) {
    if (parser.form == plan::Parser::Form::call && parser.level != 0) ranked[parser.index] = true;
    for (const plan::Parser& part : parser.parts) markRanked(part, ranked);
}

} // namespace

Unit::Unit(const Spec& spec, const schedule::Schedule& schedule, const plan::Plan& plan)
    : spec(spec), schedule(schedule), plan(plan), names(spec), ranked(plan.routines.size()),
      inlined(chooseInlining(spec, plan)) {
    for (const plan::Routine& routine : plan.routines) {
        routineNames.push_back(names.namer.prefixed("rule_", routine.name));
        markRanked(routine.start, ranked);
        if (routine.tails) markRanked(*routine.tails, ranked);
    }
}

std::string cppType(const Sort& sort) {
    switch (sort.kind) {
    case Sort::Kind::type: return "Type";
    case Sort::Kind::boolean: return "Bool";
    case Sort::Kind::integer: return "Int";
    case Sort::Kind::text: return "Text";
    case Sort::Kind::scope: return "Scope";
    case Sort::Kind::entry: return "Entry";
    case Sort::Kind::enumeration: return "Enum";
    case Sort::Kind::node: return "Node";
    case Sort::Kind::token: return "Token";
    case Sort::Kind::list: return "List<" + cppType(sort.element()) + ">";
    case Sort::Kind::option: return "Option<" + cppType(sort.element()) + ">";
    case Sort::Kind::nothing: break;
    }
    return "void";
}

std::string Unit::sortInfo(const Sort& sort) {
    static const std::map<Sort::Kind, std::string_view> kinds{
        {Sort::Kind::type, "type"}, {Sort::Kind::boolean, "boolean"}, {Sort::Kind::integer, "integer"},
        {Sort::Kind::text, "text"}, {Sort::Kind::scope, "scope"},     {Sort::Kind::entry, "entry"},
        {Sort::Kind::list, "list"}, {Sort::Kind::option, "option"},   {Sort::Kind::enumeration, "enumeration"}};
    const std::string_view kind = kinds.at(sort.kind);
    const std::string element = sort.inner.empty() ? "" : sortInfo(sort.element());
    const std::string detail = sort.kind == Sort::Kind::enumeration ? spec.enums[sort.index].name : element;
    std::string& name = sorts_[fmt::format("{} {}", kind, detail)];
    if (!name.empty()) return name;
    name = names.namer.prefixed("sort_", fmt::format("{} {}", kind, element.empty() ? detail : element.substr(5)));
    std::string rest = element.empty() ? "" : ", &" + element;
    if (sort.kind == Sort::Kind::enumeration) {
        std::vector<std::string> values;
        std::ranges::transform(spec.enums[sort.index].values, std::back_inserter(values), stringLiteral);
        const std::string list = names.namer.prefixed("values_", detail);
        constants.table(fmt::format("constexpr std::string_view {}[]", list), values);
        rest = ", nullptr, " + list;
    }
    constants.line("constexpr SortInfo {}{{SortInfo::Kind::{}{}}};", name, kind, rest);
    return name;
}

std::string Unit::textConstant(const std::string& text) {
    std::string& name = textNames_[text];
    if (name.empty()) {
        name = names.namer.prefixed("text_", text);
        texts.push_back(text);
        constants.line("constexpr Text {}{{{}}};", name, texts.size());
    }
    return name;
}

std::string Unit::partAccessor(const std::string& part, const Sort& sort) {
    std::string& name = accessorNames_[part];
    if (!name.empty()) return name;
    name = names.namer.prefixed("part_", part);
    accessors.open("inline {} {}(Checker& c, const Span& here, Type whole)", cppType(sort), name);
    accessors.line("const Type type = {};", resolved("whole"));
    accessors.open("switch (constructorOf(type))");
    for (std::size_t i = 0; const TypeConstructor& type : spec.types) {
        if (const auto found = std::ranges::find(type.parts, part, &Part::name); found != type.parts.end())
            accessors.line("case {}: return {{{}}};", names.constructors[i],
                           partWord("type", std::to_string(found - type.parts.begin()), found->lazy));
        ++i;
    }
    accessors.line("default: return {{c.lacksPart(type, {}, here)}};", stringLiteral(part));
    accessors.close();
    accessors.close();
    accessors.blank();
    return name;
}

std::string Unit::partWord(std::string_view type, std::string_view index, bool lazy) {
    const std::string word = fmt::format("c.types.part({}, {})", type, index);
    return lazy ? fmt::format("c.agenda.lazyValue({})", word) : word;
}

std::string Unit::resolved(std::string_view type) const {
    return schedule.facts.hasTypeVariables ? fmt::format("c.types.resolve({})", type) : std::string(type);
}

bool Unit::hasChains() const { return std::ranges::any_of(spec.attributes, &Attribute::isChain); }

} // namespace ag::emit
