#include "ag/model/wording.hpp"
#include "ag/sorts/alternative_checker.hpp"
#include "ag/sorts/limits.hpp"

#include <fmt/format.h>

#include <utility>

namespace ag {

using namespace terms;

namespace {

bool keepsScope(const syntax::Phrase& let) { return let.operands[0].form == syntax::Phrase::Form::scope; }

/// Such as a loop that only declares.
bool doesNothing(const Term& term) {
    return term.op == Op::forEach && term.operands.size() == 3 && term.operands[1].op == Op::occurrence &&
           term.operands[2].operands.empty();
}

} // namespace

AlternativeChecker::AlternativeChecker(Context& context, int production)
    : TermChecker(context, context.resolved.spec.productions[production].variables),
      production_(context.resolved.spec.productions[production]),
      entries_(layOutBlock(*context.resolved.writtenProductions[production], context.problems)) {}

bool AlternativeChecker::run() {
    for (const BlockEntry& entry : entries_)
        if (entry.current().form == Form::let) addLet(entry);
    forEachAbout([&](const Phrase& each) { return isPlainDeclare(each); }, &AlternativeChecker::addDeclaration);
    for (const BlockEntry& entry : entries_) addComputed(entry);
    forEachAbout(syntax::isEquation, &AlternativeChecker::addTarget);
    for (const BlockEntry& entry : entries_) addRule(entry);
    nestScopes();
    refuseEarlyReads();
    for (int i = 0; i < sizeOf(production_.declarations); ++i) {
        if (production_.declarations[i].isComputed() && !letOfDeclaration_.contains(i)) continue;
        for (Term& term : entryDefaults(i))
            production_.rules.push_back({.term = std::move(term), .where = production_.declarations[i].where});
    }
    return equationsAreKnown_ && !hasUnresolvedSymbol();
}

/// An entry that outlives the alternative may still be added to.
void AlternativeChecker::refuseEarlyReads() {
    forEachTermOf(production_, [&](const Term& term) {
        if (term.op != Op::collected || term.operands[0].op != Op::declared) return;
        const Declaration& declared = production_.declarations[term.operands[0].index];
        const auto ends = [&](const Scope& scope) {
            return !scope.onward && !scope.reopens && !declared.isRemote && scope.firstItem <= declared.item &&
                   declared.item < scope.endItem &&
                   (scope.spaces.empty() || std::ranges::count(scope.spaces, declared.space) != 0);
        };
        if (std::ranges::none_of(production_.scopes, ends))
            problems_.error(term.where, "misplaced", tooEarly(term.index));
    });
}

bool AlternativeChecker::hasUnresolvedSymbol() const {
    return std::ranges::count(production_.occurrences, unresolvedSymbol, &Occurrence::nonterminal) > 0;
}

/// Whether a rule spells correctly what may be misspelt among the symbols.
bool AlternativeChecker::mayMeanUnresolvedSymbol(std::string_view name) const {
    const auto isStem = [&](const auto& symbol) { return symbol.name == stemOf(name); };
    return hasUnresolvedSymbol() &&
           (std::ranges::any_of(spec_.nonterminals, isStem) || std::ranges::any_of(spec_.tokens, isStem));
}

void AlternativeChecker::addRule(const BlockEntry& entry) {
    const Phrase& phrase = entry.current();
    if (isEquation(phrase)) return addEquation(entry);
    const auto computed = computed_.find(declareIn(phrase));
    if (phrase.form == Form::declare && computed == computed_.end()) return;
    if (phrase.form == Form::scope) return addScope(phrase, absent);
    if (phrase.form != Form::let && phrase.form != Form::declare) {
        Term term = statement(phrase);
        takeItemInputs(term);
        if (!doesNothing(term)) production_.rules.push_back({.term = std::move(term), .where = phrase.where});
        return;
    }
    Let& let = lets_.at(phrase.form == Form::let ? phrase.word.text : letOfDeclaration_.at(computed->second));
    if (keepsScope(phrase)) return addScope(phrase.operands[0], let.variable);
    force(let);
    production_.rules.push_back({Rule::Form::let, let.variable, absent, std::move(*let.value), phrase.where});
}

void AlternativeChecker::addLet(const BlockEntry& entry) {
    const syntax::Word& name = entry.current().word;
    if (name.text == leftName() || std::ranges::count(production_.occurrences, name.text, &Occurrence::name) > 0)
        problems_.error(name.where, "duplicate-name",
                        fmt::format("'{}' already names a symbol of this alternative", name.text));
    Let& let = lets_.emplace(name.text, Let{&entry}).first->second;
    if (keepsScope(entry.current())) let.variable = newVariable(variables_, name.text, sorts::scope, name.where).index;
}

void AlternativeChecker::force(Let& let) {
    if (let.variable != absent) return;
    const Phrase& phrase = let.entry->current();
    const auto computed = computed_.find(declareIn(phrase));
    const syntax::Word name =
        phrase.form == Form::let ? phrase.word : syntax::Word{letOfDeclaration_.at(computed->second), phrase.where};
    Surroundings ofReader = std::exchange(surroundings_, {});
    letsInProgress_.push_back(name.text);
    let.value = declareIn(phrase) != nullptr && computed == computed_.end() ? broken(phrase.where)
                : computed != computed_.end()
                    ? declareComputed(*computed->first, computed->second)
                    : latestVersion(*let.entry, std::nullopt, [&](const Phrase& version) { return valueOf(version); });
    letsInProgress_.pop_back();
    let.variable = bind(name.text, let.value->sort, name.where, *let.value).index;
    if (computed != computed_.end()) declarationOfVariable_[let.variable] = computed->second;
    surroundings_ = std::move(ofReader);
}

Term AlternativeChecker::latestVersion(const BlockEntry& entry, std::optional<Term> original,
                                       const std::function<Term(const Phrase&)>& check) {
    std::optional<Term> ofReader = std::exchange(super_, std::move(original));
    for (const Phrase* version : entry.versions)
        super_ = version->form == Form::let && keepsScope(*version) ? std::nullopt : std::optional(check(*version));
    return *std::exchange(super_, std::move(ofReader));
}

Term AlternativeChecker::readLet(Let& let, Location where) {
    const std::string& name =
        std::ranges::find_if(lets_, [&](const auto& each) { return &each.second == &let; })->first;
    if (const auto start = std::ranges::find(letsInProgress_, name); start != letsInProgress_.end()) {
        std::string path;
        for (const std::string& step : std::span(start, letsInProgress_.end())) path += step + " -> ";
        return refuse(where, "cycle", fmt::format("'{0}' depends on itself: {1}{0}", name, path));
    }
    if (let.variable == absent && sizeOf(letsInProgress_) > maxForwardLets)
        return refuse(where, "limit",
                      fmt::format("more than {} lets in a row read a later one; define them in order", maxForwardLets));
    force(let);
    return indexed(Op::variable, let.variable, variables_[let.variable].sort, where);
}

std::optional<Term> AlternativeChecker::outerName(const Phrase& name) {
    const std::string& word = name.word.text;
    if (word == leftName()) return here(name.where);
    if (const int index = findOccurrence(name); index != absent)
        return index == unresolvedSymbol ? broken(name.where) : occurrence(production_, index, name.where);
    if (const auto let = lets_.find(word); let != lets_.end()) return readLet(let->second, name.where);
    if (word != "super" || !super_) return std::nullopt;
    int size = 0;
    forEachTerm(*super_, [&](const Term&) { ++size; });
    if (size <= maxSuperSize) return duplicate(*super_, variables_);
    return refuse(name.where, "limit",
                  fmt::format("'super' stands for more than {} terms; name it once with 'let ... in'", maxSuperSize));
}

void AlternativeChecker::offerOuterNames(agrt::Spelling& spelling) const {
    spelling.consider(leftName());
    for (const Occurrence& each : production_.occurrences) spelling.consider(each.name);
    for (const auto& [name, let] : lets_) spelling.consider(name);
}

bool AlternativeChecker::isOuterValue(const std::string& name) const {
    const auto let = lets_.find(name);
    if (let != lets_.end())
        return !keepsScope(let->second.entry->current()) && std::ranges::count(letsInProgress_, name) == 0;
    return name == "super" || std::ranges::count(production_.occurrences, name, &Occurrence::name) > 0;
}

int AlternativeChecker::findOccurrence(const Phrase& name) {
    const std::string& word = name.word.text;
    const auto& occurrences = production_.occurrences;
    const auto found = std::ranges::find(occurrences, word, &Occurrence::name);
    if (found == occurrences.end()) return mayMeanUnresolvedSymbol(word) ? unresolvedSymbol : absent;
    if (std::ranges::count(occurrences, word, &Occurrence::name) > 1) {
        problems_.error(found->where, "ambiguous-name",
                        fmt::format("several symbols here are called '{}', so rules cannot tell them apart; number "
                                    "or label them",
                                    word));
        return unresolvedSymbol;
    }
    return found->nonterminal == unresolvedSymbol ? unresolvedSymbol : static_cast<int>(found - occurrences.begin());
}

int AlternativeChecker::requireOccurrence(const Phrase& name) {
    const std::string& word = name.word.text;
    if (word == leftName()) {
        problems_.error(name.where, "misplaced",
                        fmt::format("'{}' is the left side, but a symbol on the right is needed here", word));
        return absent;
    }
    const int index = findOccurrence(name);
    if (index == absent) {
        agrt::Spelling spelling(word);
        offerOuterNames(spelling);
        problems_.misspelt(name.where, "unknown-name", fmt::format("this alternative has no symbol '{}'", word),
                           spelling);
    }
    return std::max(index, absent);
}

std::optional<Term> AlternativeChecker::attributeOfSymbol(const Term& node, int attribute, Location where) {
    using Direction = Attribute::Direction;
    const Attribute& read = spec_.attributes[attribute];
    const bool flowsUp = read.direction == Direction::synthesized;
    if (node.op == Op::here) {
        if (flowsUp && std::ranges::count(production_.occurrences, leftName(), &Occurrence::name) > 0)
            problems_.warning(
                where, "ambiguous-name",
                fmt::format("this reads the left side; to read the '{0}' on the right, call it '{0}1'", leftName()));
        return indexed(flowsUp ? Op::ownAttribute : Op::inherited, attribute, read.sort, where);
    }
    const int child = occurrenceBehind(node);
    if (flowsUp || child == absent) return std::nullopt;
    if (read.isChain()) return indexed(Op::attribute, attribute, read.sort, where, node);
    if (!defined_.contains({Target::Form::input, attribute, child, false}))
        return indexed(Op::inherited, attribute, read.sort, where);
    if (itemInputs_.contains({attribute, child}))
        return refuse(where, "misplaced",
                      "an input that a loop defines cannot be read here; read the list that it comes from");
    Term input = indexed(Op::childInput, attribute, read.sort, where);
    input.number = child;
    return input;
}

} // namespace ag
