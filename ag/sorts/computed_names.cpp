// The part of AlternativeChecker for declarations that a rule makes. Each is like a `let` whose value is the new
// entries: `declare D.name; D.name.type = t;` means `let e = declare D.name; e.type = t;`.
#include "ag/sorts/alternative_checker.hpp"

#include <fmt/format.h>

#include <cctype>

namespace ag {

using namespace terms;

namespace {

/// No name that a spec can write.
std::string hiddenName(const std::string& path) { return "the declaration of " + path; }

} // namespace

std::string AlternativeChecker::keyOf(const Phrase& statement) {
    if (statement.form == Form::let) return statement.word.text;
    const syntax::DeclareParts parts(statement);
    return parts.place.form == Form::absent ? pathOf(parts.name) : "";
}

int AlternativeChecker::addComputedDeclaration(const Phrase& statement) {
    const Phrase& declare = *declareIn(statement);
    const syntax::DeclareParts parts(declare);
    const int space = context_.namespaceToDeclareIn(parts.space.word, declare.where);
    placed_.insert(&statement);
    placed_.insert(&declare);
    if (space == absent) {
        declarationsAreKnown_ = equationsAreKnown_ = false;
        return absent;
    }
    production_.declarations.push_back({.name = keyOf(statement),
                                        .space = space,
                                        .isRemote = parts.scope.form != Form::absent,
                                        .where = declare.where});
    return computed_[&declare] = sizeOf(production_.declarations) - 1;
}

void AlternativeChecker::addComputed(const BlockEntry& entry) {
    const Phrase& statement = entry.current();
    if (entry.versions.size() > 1 && std::ranges::any_of(entry.versions, [](auto* each) { return declareIn(*each); }))
        problems_.error(statement.where, "misplaced",
                        "a refinement cannot replace a 'let' that declares, nor make one declare");
    if (declareIn(statement) == nullptr) return addNested(statement);
    if (!placed_.insert(&statement).second) return;
    const std::string key = keyOf(statement);
    for (int i = 0; const Declaration& other : production_.declarations)
        if ((letOfDeclaration_.contains(i++) || !other.isComputed()) && !key.empty() && other.name == key)
            return problems_.error(
                statement.where, "duplicate-name",
                fmt::format("'{}' is already declared; name the second entry with 'let e = declare ...'", key),
                {{other.where, "it is declared here"}});
    const int declaration = addComputedDeclaration(statement);
    if (declaration == absent) return;
    const std::string let =
        statement.form == Form::let ? key : hiddenName(key.empty() ? "name " + std::to_string(declaration + 1) : key);
    letOfDeclaration_[declaration] = let;
    lets_.emplace(let, Let{&entry});
}

void AlternativeChecker::addNested(const Phrase& statement) {
    if (statement.form == Form::ifElse || statement.form == Form::forEach)
        for (const Phrase& part : std::span(statement.operands).subspan(1)) addNested(part);
    if (statement.form != Form::block) return;
    std::map<std::string, int> declared;
    for (const Phrase& inner : statement.operands) {
        addNested(inner);
        if (inner.form == Form::let) declared.erase(inner.word.text);
        if (declareIn(inner) != nullptr && !placed_.contains(&inner))
            declared[keyOf(inner)] = addComputedDeclaration(inner);
        if (!isEquation(inner) || inner.operands[0].form != Form::member) continue;
        const auto owner = declared.find(pathOf(inner.operands[0].operands[0]));
        if (owner == declared.end() || owner->first.empty()) continue;
        placed_.insert(&inner);
        if (inner.form == Form::afterEquation)
            problems_.error(inner.where, "misplaced", "an entry that is declared under 'if' or 'for' has no 'after'");
        if (owner->second != absent) noteTarget(inner, computedTarget(inner, owner->second), owner->first);
    }
}

std::optional<AlternativeChecker::Target> AlternativeChecker::computedTarget(const Phrase& equation, int declaration) {
    const syntax::Word& attribute = equation.operands[0].word;
    if (!hasEntryAttribute(production_.declarations[declaration].space, attribute)) return std::nullopt;
    return Target{Target::Form::entry, resolved_.entryAttributeNames.find(attribute.text), declaration};
}

Term AlternativeChecker::declareComputed(const Phrase& declare, int declaration) {
    const syntax::DeclareParts parts(declare);
    Term names = expression(parts.name);
    if (parts.place.form != Form::absent) {
        const Term at = place(parts.place, declare.where);
        names = lift(std::move(names), declare.where, [&](Term text) {
            return builtin(Primitive::nameAt, sorts::token, declare.where,
                           convert(std::move(text), sorts::text, "a name before 'at'"), at);
        });
    }
    const Sort& item = sorts::isContainer(names.sort) ? names.sort.element() : names.sort;
    if (!isBroken(names) && item.kind != Kind::token)
        names =
            refuse(parts.name.where, "sort",
                   fmt::format("what is declared must be Token, Token? or [Token], but this is {}{}", spell(names.sort),
                               item.kind == Kind::text ? "; say where the name stands with 'at'" : ""));
    std::optional<Term> scope;
    if (parts.scope.form != Form::absent) scope = expect(parts.scope, sorts::scope, "what follows 'of'");

    Declaration& own = production_.declarations[declaration];
    if (const int origin = originOf(names, variables_); origin != absent)
        own.item = production_.occurrences[origin].item;
    setVisibility(own, declare);
    return lift(std::move(names), declare.where, [&](Term name) {
        Term entry = indexed(Op::declare, declaration, {Kind::entry, own.space}, declare.where, std::move(name));
        if (scope) entry.operands.push_back(*scope);
        return entry;
    });
}

Term AlternativeChecker::declareNested(const Phrase& statement, int declaration) {
    Term entries = declareComputed(*declareIn(statement), declaration);
    const std::string key = keyOf(statement);
    const int variable =
        bind(statement.form == Form::let ? key : hiddenName(key), entries.sort, statement.where, entries).index;
    declarationOfVariable_[variable] = declaration;
    variableOfDeclaration_[declaration] = variable;
    Term all = terms::statement(Op::block, statement.where,
                                indexed(Op::let, variable, sorts::nothing, statement.where, std::move(entries)));
    for (Term& each : entryDefaults(declaration)) all.operands.push_back(std::move(each));
    return all;
}

Term AlternativeChecker::entriesOf(int declaration, Location where) {
    if (const auto let = letOfDeclaration_.find(declaration); let != letOfDeclaration_.end())
        return readLet(lets_.at(let->second), where);
    const int variable = variableOfDeclaration_.at(declaration);
    return indexed(Op::variable, variable, variables_[variable].sort, where);
}

std::optional<Term> AlternativeChecker::computedEntries(const Term& tokens) {
    if (computed_.empty() || tokens.where.source == nullptr) return std::nullopt;
    std::string path(tokens.where.text());
    std::erase_if(path, [](unsigned char each) { return std::isspace(each) != 0; });
    const int head = findLocal(path.substr(0, path.find('.')));
    std::optional<Term> entries;
    if (const int local = findLocal(hiddenName(path)); local > head)
        entries = indexed(Op::variable, local, variables_[local].sort, tokens.where);
    else if (const auto let = lets_.find(hiddenName(path)); head == absent && let != lets_.end())
        entries = readLet(let->second, tokens.where);
    // An item of a list has the list's place.
    if (!entries || (!isBroken(*entries) && !sorts::same(entries->sort, sorts::withCore(tokens.sort, sorts::entry))))
        return std::nullopt;
    return asDeclared(std::move(*entries));
}

Term AlternativeChecker::withKeptTokens(Term value) {
    if (sorts::core(value.sort).kind != Kind::token) return value;
    const auto inOperands = [&](std::size_t first) {
        for (Term& operand : std::span(value.operands).subspan(first)) operand = withKeptTokens(std::move(operand));
        return std::move(value);
    };
    // So that adding to a long list does not walk it.
    if (value.primitive == Primitive::join) return inOperands(0);
    if (value.primitive == Primitive::nameAt || isReport(value)) return value;
    switch (value.op) {
    case Op::none:
    case Op::attribute:
    case Op::ownAttribute:
    case Op::inherited:
    case Op::childInput: return value;
    case Op::some:
    case Op::list:
    case Op::orElse: return inOperands(0);
    case Op::choice:
    case Op::letIn: return inOperands(1);
    default: break;
    }
    const Location where = value.where;
    return lift(std::move(value), where, [&](Term token) {
        return invented(builtin(Primitive::keepToken, sorts::token, where, std::move(token)));
    });
}

} // namespace ag
