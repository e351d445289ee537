#include "ag/sorts/alternative_checker.hpp"
#include "ag/sorts/limits.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

/// The name that a declaration or an equation is about.
const syntax::Phrase& subjectOf(const syntax::Phrase& statement) {
    const syntax::Phrase& first = statement.operands[0];
    return isEquation(statement) && hasPlainTarget(statement) ? first.operands[0] : first;
}

bool startsWith(const Spec& spec, int nonterminal, int wanted, std::set<int>& seen) {
    if (nonterminal == wanted) return true;
    if (nonterminal < 0 || !seen.insert(nonterminal).second) return false;
    return std::ranges::any_of(spec.nonterminals[nonterminal].productions, [&](int index) {
        const auto& items = spec.productions[index].items;
        return !items.empty() && startsWith(spec, items.front().nonterminal, wanted, seen);
    });
}

/// A scope takes in whole groups, so in `(id Body)*` a scope over `Body` also holds the declaration of `id`.
void warnIfWidened(const Production& production, const std::vector<int>& named, Location where, Problems& problems) {
    const auto [first, last] = std::ranges::minmax(named);
    for (const Declaration& declaration : production.declarations) {
        if (declaration.isComputed()) continue;
        const Occurrence& token = production.occurrences[declaration.occurrence];
        if ((declaration.occurrence < first && token.item == production.occurrences[first].item) ||
            (declaration.occurrence > last && token.item == production.occurrences[last].item))
            problems.warning(where, "scope",
                             fmt::format("a scope covers a group as a whole, so '{}' is declared in it too; name it "
                                         "after 'over', or make the group a nonterminal",
                                         token.name));
    }
}

} // namespace

/// Whether it declares a name as it stands, so that no rule need run for that.
bool AlternativeChecker::isPlainDeclare(const Phrase& statement) const {
    if (statement.form != Form::declare) return false;
    const syntax::DeclareParts parts(statement);
    return parts.name.form == Form::name && parts.place.form == Form::absent && parts.scope.form == Form::absent &&
           !lets_.contains(parts.name.word.text);
}

void AlternativeChecker::forEachAbout(const std::function<bool(const Phrase&)>& selects,
                                      void (AlternativeChecker::*visit)(const Phrase&, const Phrase&)) {
    const auto place = [&](const Phrase& statement, const Phrase& occurrence) {
        if (placed_.insert(&statement).second) (this->*visit)(statement, occurrence);
    };
    for (const BlockEntry& entry : entries_) {
        const Phrase& phrase = entry.current();
        if (selects(phrase)) place(phrase, subjectOf(phrase));
        if (phrase.form != Form::forEach) continue;
        const Phrase& clause = phrase.operands[0];
        const std::span<const Phrase> sources = loopSources(clause);
        for (std::size_t i = 0; i < sources.size() && i + 1 < clause.operands.size(); ++i) {
            if (sources[i].form != Form::name || lets_.contains(sources[i].word.text)) continue;
            const std::string& variable = clause.operands[i].word.text;
            for (const Phrase& inner : phrase.operands[1].operands) {
                if (inner.form == Form::let && inner.word.text == variable) break;
                if (selects(inner) && pathOf(subjectOf(inner)) == variable) place(inner, sources[i]);
            }
        }
    }
}

void AlternativeChecker::addDeclaration(const Phrase& declare, const Phrase& token) {
    Declaration declaration{.name = token.word.text,
                            .occurrence = requireOccurrence(token),
                            .space =
                                context_.namespaceToDeclareIn(syntax::DeclareParts(declare).space.word, declare.where),
                            .where = declare.where};
    if (declaration.occurrence != absent && production_.occurrences[declaration.occurrence].nonterminal != absent) {
        problems_.error(token.where, "sort",
                        fmt::format("only a token can be declared, but '{}' is a nonterminal", token.word.text));
        declaration.occurrence = absent;
    }
    if (declaration.occurrence == absent || declaration.space == absent) {
        declarationsAreKnown_ = false;
    } else if (const int first = declarationOf(declaration.occurrence); first != absent) {
        problems_.error(declare.where, "duplicate-name", fmt::format("'{}' is already declared", token.word.text),
                        {{production_.declarations[first].where, "it is declared here"}});
    } else {
        declaration.item = production_.occurrences[declaration.occurrence].item;
        setVisibility(declaration, declare);
        production_.declarations.push_back(declaration);
    }
}

void AlternativeChecker::setVisibility(Declaration& declaration, const Phrase& declare) {
    const Phrase& from = syntax::DeclareParts(declare).from;
    if (!declare.word.text.empty()) declaration.visible = Declaration::Visible::hoisted;
    if (from.form == Form::absent) return;
    const int start = requireOccurrence(from);
    if (start == absent) return;
    if (declaration.visible == Declaration::Visible::hoisted)
        return problems_.error(from.where, "scope",
                               "a hoisted name is visible throughout its scope, so it has no 'from'");
    if (production_.occurrences[start].item <= declaration.item)
        return problems_.error(from.where, "scope",
                               fmt::format("'{}' must come after '{}' and any group that holds it; for a name that is "
                                           "visible earlier, use 'hoisted'",
                                           from.word.text, declaration.name));
    declaration.visible = Declaration::Visible::fromItem;
    declaration.fromItem = production_.occurrences[start].item;
}

int AlternativeChecker::declarationOf(int occurrence) const {
    if (occurrence == absent) return absent;
    const auto& declarations = production_.declarations;
    const auto found = std::ranges::find(declarations, occurrence, &Declaration::occurrence);
    return found == declarations.end() ? absent : static_cast<int>(found - declarations.begin());
}

std::optional<Term> AlternativeChecker::declaredEntry(const Term& token) const {
    const int declaration = declarationOf(occurrenceBehind(token));
    if (declaration == absent) return declarationsAreKnown_ ? std::nullopt : std::optional(broken(token.where));
    const Sort sort{Kind::entry, production_.declarations[declaration].space};
    return invented(indexed(Op::declared, declaration, sort, token.where, token));
}

bool AlternativeChecker::isLeftOperand(int item) const {
    std::set<int> seen;
    return item == 0 && !production_.items.empty() &&
           startsWith(spec_, production_.items.front().nonterminal, production_.nonterminal, seen);
}

void AlternativeChecker::addScope(const Phrase& phrase, int variable) {
    Scope scope{0, sizeOf(production_.items), !phrase.word.text.empty(), variable};
    scope.where = phrase.where;
    if (scope.onward && variable != absent)
        problems_.error(phrase.where, "scope",
                        "an onward scope gives its entries away, so it cannot be kept as a value; keep the scope "
                        "around it instead");
    setSpaces(scope, phrase.operands[0]);
    setBase(scope, phrase);
    std::vector<int> named;
    for (const Phrase& name : std::span(phrase.operands).subspan(3))
        if (const int index = requireOccurrence(name); index != absent) named.push_back(index);
    if (named.size() + 3 != phrase.operands.size()) return;
    if (!named.empty()) {
        scope.firstItem = production_.occurrences[std::ranges::min(named)].item;
        scope.endItem = production_.occurrences[std::ranges::max(named)].item + 1;
    }
    if (!named.empty()) warnIfWidened(production_, named, phrase.where, problems_);
    if (isLeftOperand(scope.firstItem))
        return problems_.error(phrase.where, "left-operand",
                               "a scope cannot cover a left operand, which is parsed before its alternative is known; "
                               "open it with 'scope over' the later symbols");
    production_.scopes.push_back(std::move(scope));
}

void AlternativeChecker::setSpaces(Scope& scope, const Phrase& names) {
    for (const Phrase& name : names.operands)
        if (const int space = resolved_.namespaceNames.require(name.word, problems_); space != absent)
            scope.spaces.push_back(space);
    if (!scope.spaces.empty() && sizeOf(spec_.namespaces) > maxNamespacesWithScopeOf)
        problems_.error(names.where, "limit",
                        fmt::format("a spec with 'scope of' has at most {} namespaces", maxNamespacesWithScopeOf));
}

void AlternativeChecker::setBase(Scope& scope, const Phrase& phrase) {
    scope.reopens = phrase.operands[2].form != Form::absent;
    const Phrase& written = phrase.operands[scope.reopens ? 2 : 1];
    if (written.form == Form::absent) return;
    if (scope.reopens && scope.onward)
        problems_.error(phrase.where, "scope",
                        "an onward scope gives its entries to the scope around it, so it cannot reopen another");
    Term base = expression(written);
    const bool areSeveral = !scope.reopens && base.sort.kind == Kind::list;
    scope.base = convert(std::move(base), areSeveral ? sorts::listOf(sorts::scope) : sorts::optionOf(sorts::scope),
                         scope.reopens ? "what a scope reopens" : "the base of a scope");
    // Look-ups search the bases of kept scopes only.
    if (scope.variable == absent) scope.variable = newVariable(variables_, "", sorts::scope, phrase.where).index;
}

void AlternativeChecker::nestScopes() {
    auto& scopes = production_.scopes;
    std::ranges::stable_sort(scopes, {}, [](const Scope& scope) { return std::pair(scope.firstItem, -scope.endItem); });
    for (auto inner = scopes.begin(); inner != scopes.end(); ++inner)
        for (const Scope& outer : std::span(scopes.begin(), inner))
            if (inner->firstItem < outer.endItem && outer.endItem < inner->endItem)
                problems_.error(inner->where, "scope", "this scope overlaps another; scopes must nest or lie apart",
                                {{outer.where, "the other is opened here"}});
}

} // namespace ag
