#include "ag/emit/term_writer.hpp"

#include <algorithm>

namespace ag::emit {

using Op = Term::Op;

namespace {

/// For each part of the ancestor, the part of the type that stands for it; nothing if it does not extend the ancestor.
std::optional<std::vector<int>> partsAs(const Spec& spec, int type, int ancestor) {
    const TypeConstructor& own = spec.types[type];
    if (type == ancestor) {
        std::vector<int> same;
        while (same.size() < own.parts.size()) same.push_back(static_cast<int>(same.size()));
        return same;
    }
    auto parts = own.base != absent ? partsAs(spec, own.base, ancestor) : std::nullopt;
    if (parts)
        for (int& part : *parts) part = own.baseParts[part];
    return parts;
}

bool isBareType(const Term& pattern) { return pattern.op == Op::typePattern && pattern.operands.empty(); }

/// Tests a resolved type for the constructors, and for those that extend them.
std::string isMadeBy(const Unit& unit, const std::string& type, const std::vector<int>& ancestors) {
    std::string constructors;
    for (int each = 0; each < std::ssize(unit.spec.types); ++each)
        if (std::ranges::any_of(ancestors,
                                [&](int ancestor) { return partsAs(unit.spec, each, ancestor).has_value(); }))
            constructors += ", " + unit.names.constructors[each];
    return fmt::format("isMadeBy({}{})", type, constructors);
}

} // namespace

std::string TermWriter::match(const Term& pattern, const std::string& subject) {
    switch (pattern.op) {
    case Op::bindPattern: out_.line("{} = {};", variableNames_[pattern.index], subject); return "yes";
    case Op::valuePattern: return fmt::format("c.equal({}, {})", subject, value(pattern.operands[0]));
    case Op::typePattern: return matchType(pattern, subject);
    case Op::somePattern: return matchParts(subject + ".isSome()", {{&pattern.operands.front(), subject + ".value()"}});
    case Op::nonePattern: return fmt::format("negation({}.isSome())", subject);
    case Op::listPattern: {
        std::vector<std::pair<const Term*, std::string>> items;
        for (const Term& item : pattern.operands)
            items.emplace_back(&item, fmt::format("{}[{}]", subject, items.size()));
        return matchParts(fmt::format("hasLength({}, {})", subject, items.size()), items);
    }
    case Op::eitherPattern: {
        if (std::ranges::all_of(pattern.operands, isBareType)) {
            std::vector<int> types;
            for (const Term& option : pattern.operands) types.push_back(option.index);
            return isMadeBy(unit_, unit_.resolved(subject), types);
        }
        std::string result = temporary();
        out_.line("Bool {} = no;", result);
        for (const Term& option : pattern.operands) {
            const bool isCheap = option.op == Op::valuePattern || option.operands.empty();
            if (!isCheap) out_.open("if (!{}.isTrue())", result);
            out_.line("{0} = either({0}, {1});", result, match(option, subject));
            if (!isCheap) out_.close();
        }
        return result;
    }
    default: return "yes";
    }
}

std::string TermWriter::matchType(const Term& pattern, const std::string& subject) {
    const std::string type = hold(pattern.sort, unit_.resolved(subject));
    std::vector<std::string> indices;
    for (std::size_t i = 0; i < pattern.operands.size(); ++i) indices.push_back(std::to_string(i));
    for (int other = 0; other < std::ssize(unit_.spec.types); ++other) {
        const auto parts = other != pattern.index ? partsAs(unit_.spec, other, pattern.index) : std::nullopt;
        if (!parts) continue;
        const std::string& constructor = unit_.names.constructors[other];
        for (int i = 0; i < std::ssize(indices); ++i)
            if ((*parts)[i] != i)
                indices[i] =
                    fmt::format("constructorOf({}) == {} ? {} : {}", type, constructor, (*parts)[i], indices[i]);
    }
    std::vector<std::pair<const Term*, std::string>> parts;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Part& part = unit_.spec.types[pattern.index].parts[i];
        parts.emplace_back(&pattern.operands[i],
                           fmt::format("{}{{{}}}", cppType(part.sort), Unit::partWord(type, indices[i], part.lazy)));
    }
    return matchParts(isMadeBy(unit_, type, {pattern.index}), parts);
}

std::string TermWriter::matchParts(const std::string& test,
                                   const std::vector<std::pair<const Term*, std::string>>& parts) {
    if (std::ranges::all_of(parts, [](const auto& part) { return part.first->op == Op::anyPattern; })) return test;
    std::string result = temporary();
    out_.line("Bool {} = {};", result, test);
    out_.open("if ({}.isTrue())", result);
    for (const auto& [pattern, part] : parts) {
        if (pattern->op == Op::anyPattern) continue;
        const std::string matched = match(*pattern, pattern->op == Op::bindPattern ? part : hold(pattern->sort, part));
        if (matched != "yes") out_.line("{0} = both({0}, {1});", result, matched);
    }
    out_.close();
    return result;
}

} // namespace ag::emit
