#include "ag/schedule/first_steps.hpp"

#include "ag/codes.hpp"
#include "ag/schedule/demands.hpp"
#include "ag/schedule/steps.hpp"

#include <algorithm>

namespace ag::schedule {

namespace {

using Op = Term::Op;

/// Follows all that one first step needs.
class Needs {
public:
    Needs(const Spec& spec, Facts& facts, const Demands& demands) : spec_(spec), facts_(facts), demands_(demands) {}

    bool hasSplit = false;
    std::optional<agrt::Note> obstacle;

    void add(int production, const Term& term) {
        if (seen_.insert(&term).second) walk(production, term, lazyArguments(spec_, term));
    }

private:
    void object(const Term& term, const std::string& why) {
        if (!obstacle) obstacle = agrt::Note{term.where, why};
    }

    [[nodiscard]] bool isFramed(int production) const {
        return facts_.nonterminals[spec_.productions[production].nonterminal].framed;
    }

    void addRule(int production, Rule::Form form, int target, int occurrence = absent) {
        const Production& own = spec_.productions[production];
        if (const int rule = findRule(own, form, target, occurrence); rule != absent)
            add(production, own.rules[rule].term);
    }

    void walk(int production, const Term& term, const std::vector<const Term*>& lazies) {
        if (std::ranges::count(lazies, &term) != 0) return;
        for (const Term& operand : term.operands) walk(production, operand, lazies);
        const Effects effects = ownEffects(facts_, term);
        if (effects.findsEntries) object(term, "this needs a look-up");
        if (effects.infers) object(term, "this unifies types, which happens in order");
        if (effects.completes || effects.readsLatePart) object(term, "this needs a type to be completed in order");
        if (demands_.isMadeBy(term)) object(term, "this may need an attribute of an entry, or a lazy part");
        if (const auto reads = facts_.childReads.find(&term); reads != facts_.childReads.end())
            for (const ChildRead read : reads->second) addChild(production, read, term);
        switch (term.op) {
        case Op::ownAttribute: return addRule(production, Rule::Form::output, term.index);
        case Op::childInput: return addRule(production, Rule::Form::input, term.index, static_cast<int>(term.number));
        case Op::inherited: return addInput(production, term);
        case Op::variable:
            for (const Scope& scope : spec_.productions[production].scopes)
                if (scope.variable == term.index) addScope(production, scope, term);
            return addRule(production, Rule::Form::let, term.index);
        default: return;
        }
    }

    void addScope(int production, const Scope& scope, const Term& read) {
        if (scope.base) add(production, *scope.base);
        const Production& own = spec_.productions[production];
        if (!hasHoistedNames(facts_, own, static_cast<int>(&scope - own.scopes.data())))
            object(read, "this scope is filled in order");
    }

    void addChild(int production, ChildRead read, const Term& term) {
        const Occurrence& child = spec_.productions[production].occurrences[read.occurrence];
        if (spec_.attributes[read.attribute].isChain())
            return object(term, "this needs a chain, which is threaded in order");
        if (facts_.nonterminals[child.nonterminal].infers)
            return object(term, "the rules under " + child.name + " unify types, so they run together and in order");
        hasSplit |= !facts_.nonterminals[child.nonterminal].framed;
        if (!facts_.nonterminals[child.nonterminal].framed) split(spec_, facts_, production, read.occurrence);
        for (const int inner : spec_.nonterminals[child.nonterminal].productions)
            addRule(inner, Rule::Form::output, read.attribute);
    }

    /// An alternative that is in no frame has its inputs when it is parsed.
    void addInput(int production, const Term& read) {
        if (!isFramed(production)) return;
        if (spec_.attributes[read.index].isChain())
            return object(read, "this needs a chain, which is threaded in order");
        const int nonterminal = spec_.productions[production].nonterminal;
        if (!inputs_.emplace(nonterminal, read.index).second) return;
        for (int parent = 0; parent < std::ssize(spec_.productions); ++parent) {
            const Production& own = spec_.productions[parent];
            for (int i = 0; i < std::ssize(own.occurrences); ++i) {
                if (own.occurrences[i].nonterminal != nonterminal) continue;
                if (findRule(own, Rule::Form::input, read.index, i) == absent) addInput(parent, read);
                addRule(parent, Rule::Form::input, read.index, i);
            }
        }
    }

    const Spec& spec_;
    Facts& facts_;
    const Demands& demands_;
    std::set<const Term*> seen_;
    std::set<std::pair<int, int>> inputs_;
};

struct FirstStep {
    const Term* term;
    Location where;
    std::string cause;
    std::string remedy;
};

std::vector<FirstStep> firstStepsOf(const Facts& facts, const Production& production) {
    const NonterminalFacts& own = facts.nonterminals[production.nonterminal];
    const std::string inFrame = own.splitBecause ? own.splitBecause->text : "it stands among hoisted names";
    std::vector<FirstStep> steps;
    for (int i = 0; i < std::ssize(production.declarations); ++i) {
        const Declaration& declaration = production.declarations[i];
        const bool isHoisted = declaration.visible == Declaration::Visible::hoisted;
        if (!declaration.isComputed()) continue;
        if (!isHoisted && !own.framed && !meetsHoistedNames(facts, production, declaration.item, spaceOf(declaration)))
            continue;
        const Rule& rule = production.rules[declaringRule(production, i)];
        steps.push_back(
            {&rule.term, declaration.where,
             "this name must be declared before any is looked up, because " + (isHoisted ? "it is hoisted" : inFrame),
             rule.form == Rule::Form::let ? ""
                                          : "; so must all that stands in the same 'if' or 'for'. Declare an option or "
                                            "a list of names directly in the block instead"});
    }
    for (int i = 0; const Scope& scope : production.scopes)
        if (const bool hoists = hasHoistedNames(facts, production, i++); scope.reopens && (hoists || own.framed))
            steps.push_back({&*scope.base, scope.where,
                             "this scope must be reopened before any name is looked up, because " +
                                 (hoists ? "it has hoisted names" : inFrame),
                             "; scopeNamed() finds a scope without a look-up"});
    return steps;
}

} // namespace

bool findFirstSteps(const Spec& spec, Facts& facts) {
    facts.firstTerms.clear();
    facts.problems.clear();
    std::optional<Demands> demands;
    bool hasSplit = false;
    for (int i = 0; i < std::ssize(spec.productions); ++i) {
        for (const FirstStep& step : firstStepsOf(facts, spec.productions[i])) {
            if (!demands) demands.emplace(spec);
            Needs needs(spec, facts, *demands);
            needs.add(i, *step.term);
            hasSplit |= needs.hasSplit;
            if (facts.firstTerms.insert(step.term).second && needs.obstacle)
                facts.problems.push_back(
                    {step.where, SpecCode("circular"), step.cause + step.remedy, {*needs.obstacle}});
        }
    }
    return hasSplit;
}

} // namespace ag::schedule
