#include "ag/sorts/alternative_checker.hpp"
#include "ag/sorts/attribute_sets.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;
using Direction = Attribute::Direction;

namespace {

bool isAfter(const syntax::Phrase* equation) {
    return equation && equation->form == syntax::Phrase::Form::afterEquation;
}

const Body* defaultOf(const Namespace& space, int attribute) {
    const auto& body = space.defaults[std::ranges::find(space.attributes, attribute) - space.attributes.begin()];
    return body ? &*body : nullptr;
}

} // namespace

void AlternativeChecker::addTarget(const Phrase& equation, const Phrase& owner) {
    const Phrase& written = equation.operands[0];
    const std::string path = written.form == Form::member ? pathOf(written.operands[0]) : "";
    for (const auto& [declaration, let] : letOfDeclaration_)
        if (!path.empty() && production_.declarations[declaration].name == path)
            return noteTarget(equation, computedTarget(equation, declaration), path);
    noteTarget(equation, targetOf(equation, owner), owner.word.text);
}

void AlternativeChecker::noteTarget(const Phrase& equation, const std::optional<Target>& target,
                                    const std::string& owner) {
    if (!target) {
        equationsAreKnown_ = false;
        return;
    }
    const Location where = equation.operands[0].where;
    const auto [first, isNew] =
        defined_.emplace(std::tuple(target->form, target->attribute, target->owner, isAfter(&equation)), where);
    if (isNew)
        targets_.emplace(&equation, *target);
    else
        problems_.redefinition({owner + "." + equation.operands[0].word.text, where}, "duplicate-equation",
                               first->second);
}

std::optional<AlternativeChecker::Target> AlternativeChecker::targetOf(const Phrase& equation, const Phrase& owner) {
    if (!hasPlainTarget(equation)) {
        problems_.error(equation.operands[0].where, "misplaced",
                        "an equation defines an attribute of a symbol, as in 'E.type = ...'; 'let' names a value");
        return std::nullopt;
    }
    if (owner.word.text == leftName()) return attributeTarget(equation, absent);
    const int index = requireOccurrence(owner);
    if (index == absent) return std::nullopt;
    if (production_.occurrences[index].nonterminal == absent) return entryTarget(equation, index);
    if (&owner == &equation.operands[0].operands[0]) return attributeTarget(equation, index);
    const std::optional<Target> target = attributeTarget(equation, index);
    if (!target) return target;
    if (!spec_.attributes[target->attribute].isChain() &&
        production_.occurrences[index].count == Occurrence::Count::many) {
        itemInputs_.emplace(target->attribute, index);
        return target;
    }
    problems_.error(
        equation.where, "misplaced",
        fmt::format("a loop can define only an inh attribute of a repeated symbol; write '{}.{} = ...' outside it",
                    owner.word.text, equation.operands[0].word.text));
    return std::nullopt;
}

std::optional<AlternativeChecker::Target> AlternativeChecker::attributeTarget(const Phrase& equation, int occurrence) {
    const Phrase& target = equation.operands[0];
    const int attribute = resolved_.attributeNames.require(target.word, problems_);
    if (attribute == absent) return std::nullopt;
    const Direction direction = spec_.attributes[attribute].direction;
    const auto refuseTarget = [&](SpecCode code, std::string_view why) {
        problems_.error(target.where, code, fmt::format("'{}' {}", target.word.text, why));
        return std::nullopt;
    };
    if (isAfter(&equation)) return refuseTarget("misplaced", "is no attribute of an entry, so it has no 'after'");
    if (occurrence == absent) {
        if (direction != Direction::inherited) return Target{Target::Form::output, attribute, absent};
        return refuseTarget("misplaced", "flows down, so it is defined on a child, not on the left side");
    }
    if (direction == Direction::synthesized)
        return refuseTarget("misplaced", "flows up, so it is defined on the left side, not on a child");
    if (isLeftOperand(production_.occurrences[occurrence].item))
        return refuseTarget("left-operand",
                            "cannot be set on a left operand, which is parsed before its alternative is known");
    return Target{Target::Form::input, attribute, occurrence};
}

std::optional<AlternativeChecker::Target> AlternativeChecker::entryTarget(const Phrase& equation, int occurrence) {
    const Phrase& target = equation.operands[0];
    const int declaration = declarationOf(occurrence);
    if (declaration == absent) {
        if (declarationsAreKnown_)
            problems_.error(
                target.where, "misplaced",
                fmt::format("only an entry that this alternative declares can be defined; add 'declare {};'",
                            target.operands[0].word.text));
        return std::nullopt;
    }
    if (!hasEntryAttribute(production_.declarations[declaration].space, target.word)) return std::nullopt;
    if (spec_.entryAttributes[resolved_.entryAttributeNames.find(target.word.text)].isCollected) {
        problems_.error(target.where, "misplaced",
                        fmt::format("'{}' is collected, so add to it with '+='", target.word.text));
        return std::nullopt;
    }
    return Target{Target::Form::entry, resolved_.entryAttributeNames.find(target.word.text), declaration};
}

const Sort& AlternativeChecker::sortOf(const Target& target) const {
    return target.form == Target::Form::entry ? spec_.entryAttributes[target.attribute].sort
                                              : spec_.attributes[target.attribute].sort;
}

Term AlternativeChecker::valueFor(const Phrase& equation, const Sort& sort) {
    return withKeptTokens(expect(equation.operands[1], sort, fmt::format("'{}'", equation.operands[0].where.text())));
}

/// What the target would be without an equation.
std::optional<Term> AlternativeChecker::implicitValue(const Target& target, Location where) {
    if (target.form == Target::Form::entry) {
        const Body* body = defaultOf(spec_.namespaces[production_.declarations[target.owner].space], target.attribute);
        return body ? std::optional(splice(*body, variables_)) : std::nullopt;
    }
    switch (spec_.attributes[target.attribute].direction) {
    case Direction::synthesized: return copyOrDefault(context_, production_, target.attribute);
    case Direction::inherited: return invented(indexed(Op::inherited, target.attribute, sortOf(target), where));
    default: return std::nullopt;
    }
}

void AlternativeChecker::addEquation(const BlockEntry& entry) {
    const Phrase& equation = entry.current();
    const auto found = targets_.find(&equation);
    if (found == targets_.end()) {
        latestVersion(entry, broken(equation.where), [&](const Phrase& each) { return valueFor(each, sorts::broken); });
        return;
    }
    const Target& target = found->second;
    const bool refinesImplicit = entry.startsInRefinement && !isAfter(&equation);
    Term value = latestVersion(entry, refinesImplicit ? implicitValue(target, equation.where) : std::nullopt,
                               [&](const Phrase& version) { return valueFor(version, sortOf(target)); });
    if (target.form == Target::Form::entry) {
        production_.rules.push_back(
            {.term = setEachEntry(target, std::move(value), &equation), .where = equation.where});
        return;
    }
    const Rule::Form form = target.form == Target::Form::output ? Rule::Form::output : Rule::Form::input;
    production_.rules.push_back({form, target.attribute, target.owner, std::move(value), equation.where});
}

Term AlternativeChecker::definition(const Phrase& phrase) {
    if (const auto computed = computed_.find(declareIn(phrase)); computed != computed_.end())
        return declareNested(phrase, computed->second);
    const auto found = targets_.find(&phrase);
    if (found != targets_.end() && found->second.form == Target::Form::input) {
        Term input = indexed(Op::yield, found->second.attribute, sorts::nothing, phrase.where,
                             valueFor(phrase, sortOf(found->second)));
        input.number = found->second.owner;
        return input;
    }
    if (found != targets_.end() && production_.declarations[found->second.owner].isComputed())
        return setEachEntry(found->second, valueFor(phrase, sortOf(found->second)), &phrase);
    if (found != targets_.end()) {
        Term token = expression(phrase.operands[0].operands[0]);
        return setEntry(found->second, std::move(token), valueFor(phrase, sortOf(found->second)), &phrase);
    }
    if (isEquation(phrase)) valueFor(phrase, sorts::broken);
    if (placed_.contains(&phrase)) return terms::statement(Op::block, phrase.where);
    equationsAreKnown_ = false;
    return TermChecker::definition(phrase);
}

/// The equation is null for a default.
Term AlternativeChecker::setEntry(const Target& target, Term token, Term value, const Phrase* equation) const {
    const Declaration& declaration = production_.declarations[target.owner];
    Term entry = wrap(Op::declared, {Kind::entry, declaration.space}, std::move(token));
    entry.index = target.owner;
    Term result = indexed(Op::setEntry, target.attribute, sorts::nothing,
                          equation ? equation->where : declaration.where, std::move(entry), std::move(value));
    result.number = isAfter(equation) ? 1 : 0;
    result.implicit = equation == nullptr;
    return result;
}

Term AlternativeChecker::setEachEntry(const Target& target, Term value, const Phrase* equation) {
    const Declaration& declaration = production_.declarations[target.owner];
    const Location where = equation ? equation->operands[0].operands[0].where : declaration.where;
    Term tokens = declaration.isComputed() ? entriesOf(target.owner, where)
                                           : occurrence(production_, declaration.occurrence, where);
    if (!sorts::isContainer(tokens.sort)) return setEntry(target, std::move(tokens), std::move(value), equation);
    const Term held = newVariable(variables_, "", value.sort, where);
    const Term token = newVariable(variables_, "", tokens.sort.element(), where);
    Term loop = terms::statement(Op::forEach, where, binding(token), std::move(tokens),
                                 setEntry(target, token, held, equation));
    Term let = indexed(Op::let, held.index, sorts::nothing, where, std::move(value));
    return invented(terms::statement(Op::block, where, invented(std::move(let)), invented(std::move(loop))));
}

std::vector<Term> AlternativeChecker::entryDefaults(int declaration) {
    const Declaration& declared = production_.declarations[declaration];
    std::vector<Term> defaults;
    for (const int attribute : spec_.namespaces[declared.space].attributes) {
        const Target target{Target::Form::entry, attribute, declaration};
        if (defined_.contains({target.form, attribute, declaration, false}) ||
            spec_.entryAttributes[attribute].isCollected)
            continue;
        if (auto value = implicitValue(target, declared.where))
            defaults.push_back(whollyInvented(setEachEntry(target, std::move(*value), nullptr)));
        else if (equationsAreKnown_ && declared.name.empty())
            problems_.error(
                declared.where, "missing-equation",
                fmt::format("'{0}' has no default; name this entry with 'let e = declare ...', and define 'e.{0}'",
                            spec_.entryAttributes[attribute].name));
        else if (equationsAreKnown_)
            problems_.error(declared.where, "missing-equation",
                            fmt::format("this entry needs an equation for '{}.{}', which has no default", declared.name,
                                        spec_.entryAttributes[attribute].name));
    }
    return defaults;
}

} // namespace ag
