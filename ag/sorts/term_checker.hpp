#pragma once

#include "ag/resolve/resolve.hpp"
#include "ag/sorts/blame.hpp"
#include "ag/sorts/terms.hpp"

#include <functional>
#include <span>

namespace ag {

struct PrimitiveInfo;

/// What all the bodies and rules of one spec are checked against.
struct Context {
    Resolved& resolved;
    Problems& problems;
    std::vector<std::optional<Body>> defaults{}; ///< By attribute.
    std::set<int> constantsInProgress{};
    /// The names that patterns bind, by their place, and whether anything reads them.
    std::map<std::pair<const agrt::Source*, std::uint32_t>, std::pair<syntax::Word, bool>> patternNames{};

    /// The namespace of that name, or the default one for an empty name. `absent` after a report.
    [[nodiscard]] int namespaceToDeclareIn(const syntax::Word& name, Location declaration) const;
    void notePatternRead(const Variable& variable);
    void warnOfUnreadPatternNames() const;
};

/// Turns phrases into terms, within one body or production. Its functions lie in one file for each kind of phrase.
///
/// Sorts flow upwards. `none`, `[]` and reports leave theirs open, and `convert` later carries the sort that the
/// context needs down to them. After a mistake the sort is `broken`, which silences everything around it.
class TermChecker {
public:
    using Phrase = syntax::Phrase;

    /// The variables that are already there are parameters.
    TermChecker(Context& context, std::vector<Variable>& variables);
    TermChecker(const TermChecker&) = delete;
    TermChecker& operator=(const TermChecker&) = delete;
    virtual ~TermChecker() = default;

    /// `role` names the phrase in a message: "the condition".
    Term expect(const Phrase& phrase, const Sort& sort, std::string_view role);
    Term statement(const Phrase& phrase);
    /// Checks the constant first, if that has not been done, since its value tells its sort.
    Term readConstant(int index, Location where);
    void setSuperFunction(int function) { superFunction_ = function; }

protected:
    /// What follows `at`.
    Term place(const Phrase& phrase, Location fallback, std::string_view keyword = "at");
    using Form = Phrase::Form;
    using Op = Term::Op;
    using Kind = Sort::Kind;
    using Transform = std::function<Term(Term)>;

    /// What the phrase being checked can see of the phrases around it.
    struct Surroundings {
        std::vector<int> locals; ///< Innermost last.
        std::optional<Choice> choice;
    };

    // What an alternative or a builtin adds to the language.
    virtual std::optional<Term> outerName(const Phrase& /*name*/) { return std::nullopt; }
    virtual void offerOuterNames(agrt::Spelling& /*spelling*/) const {}
    [[nodiscard]] virtual bool isOuterValue(const std::string& /*name*/) const { return false; }
    /// An attribute of the left side, or one that only an occurrence has, named or looped over.
    virtual std::optional<Term> attributeOfSymbol(const Term& /*node*/, int /*attribute*/, Location /*where*/) {
        return std::nullopt;
    }
    [[nodiscard]] virtual std::optional<Term> declaredEntry(const Term& /*token*/) const { return std::nullopt; }
    /// The entries of a computed declaration, if the term is written like the names that it declares.
    virtual std::optional<Term> computedEntries(const Term& /*tokens*/) { return std::nullopt; }
    /// An equation, declaration or scope that is met as a statement.
    virtual Term definition(const Phrase& phrase);

    // expressions.cpp
    Term expression(const Phrase& phrase);
    Term refuse(Location where, SpecCode code, std::string message);
    /// The value of a `let`, whose sort must be whole.
    Term valueOf(const Phrase& let);
    [[nodiscard]] int findLocal(std::string_view name) const;

    // conversions.cpp
    Term convert(Term term, const Sort& to, std::string_view role);
    [[nodiscard]] std::string spell(const Sort& sort) const { return sorts::spell(sort, spec_); }
    /// The occurrence that a term is, or that it holds an item of; or `absent`.
    [[nodiscard]] int occurrenceBehind(const Term& term) const;
    /// A variable for a value or an item of `source`. Unless it has no name, it becomes visible.
    Term bind(const std::string& name, Sort sort, Location where, const Term& source);
    /// Applies a transform to each item, through any depth of lists and options, including none.
    Term lift(Term term, Location where, const Transform& transform);
    /// Marks a variable that holds entries of a computed declaration, so that the scheduler knows them.
    [[nodiscard]] Term asDeclared(Term term) const;

    // collected.cpp
    /// Why a collected attribute cannot be read.
    [[nodiscard]] std::string tooEarly(int attribute) const;

    // members.cpp
    bool hasEntryAttribute(int space, const syntax::Word& name);

    // statements.cpp
    /// What a `for` walks: one list, or those in a `zip`.
    [[nodiscard]] std::span<const Phrase> loopSources(const Phrase& clause) const;

    Context& context_;
    const Resolved& resolved_;
    const Spec& spec_;
    Problems& problems_;
    std::vector<Variable>& variables_;
    Surroundings surroundings_;
    std::map<int, int> declarationOfVariable_;

private:
    /// Restores the surroundings when it ends.
    class Nested {
    public:
        explicit Nested(TermChecker& checker) : checker_(checker), outer_(checker.surroundings_) {}
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { checker_.surroundings_ = std::move(outer_); }

    private:
        TermChecker& checker_;
        Surroundings outer_;
    };

    // expressions.cpp
    Term dispatch(const Phrase& phrase);
    Term name(const Phrase& phrase);
    std::optional<Term> constantName(const Phrase& phrase);
    [[nodiscard]] int findConstant(std::string_view name) const;
    Term unknownName(const Phrase& phrase);
    Term number(const Phrase& phrase);
    Term string(const Phrase& phrase);
    Term list(const Phrase& phrase);
    Term conditional(const Phrase& phrase);
    Term letIn(const Phrase& phrase);
    Term comprehension(const Phrase& phrase);
    Term fold(const Phrase& phrase);
    /// The loops and filters around the yield of an item.
    Term clauses(std::span<const Phrase> remaining, const std::function<Term()>& item);

    // collected.cpp
    Term contribution(const Phrase& phrase);
    Term readCollected(Term entry, int attribute, Location where);

    // constants.cpp
    Term regex(const Phrase& phrase);

    // collections.cpp
    /// A token stands for its entry.
    Term asKey(Term term);
    Term tuple(const Phrase& phrase);
    Term braces(const Phrase& phrase);
    Term setOperation(const Phrase& phrase, Term left, Term right);
    /// `hasKey` or `valueAt`.
    Term search(Primitive primitive, Term set, Term key, Location where);
    /// `t.name` or `t[0]`.
    Term fieldOf(Term tuple, const Phrase& phrase);
    Term tuplePattern(const Phrase& phrase, const Sort& sort, const Term& source);

    // operators.cpp
    /// Leaves the names that its patterns bind visible.
    Term condition(const Phrase& phrase, std::string_view role);
    Term unary(const Phrase& phrase);
    Term binary(const Phrase& phrase);
    Term equality(const Phrase& phrase);
    Term order(const Phrase& phrase);
    Term arithmetic(const Phrase& phrase);
    Term orElse(const Phrase& phrase);
    bool refuseTypeError(const Phrase& operand);
    bool canCompare(const Sort& sort, Location where);

    // conversions.cpp
    Term coerce(Term term, const Sort& to);
    bool coerceParts(Term& term, const Sort& to);
    /// Gives a sort that nothing decides an arbitrary one.
    Term settle(Term term);
    /// Converts the terms to one sort and gives it. `what` names them in a message: "the arms".
    Sort unite(const std::vector<Term*>& terms, std::string_view what);
    Term entryOf(Term token);
    Term sourceText(Term term);
    /// Applies a transform to each item of a list or option.
    Term mapItems(Term container, Location where, const Transform& transform);

    // members.cpp
    Term member(const Phrase& phrase);
    [[nodiscard]] bool isMemberName(const Sort& owner, std::string_view name) const;
    Term memberOf(Term object, const Phrase& phrase);
    Term attributeOf(Term node, const Phrase& phrase);
    Term memberOfEntry(Term entry, const Phrase& phrase);
    Term index(const Phrase& phrase);
    [[nodiscard]] bool namesNamespace(const Phrase& phrase) const;
    Term lookUp(const Phrase& phrase);
    [[nodiscard]] Sort lookUpSort(int space, bool silent) const;
    Term entries(const Phrase& phrase);

    // calls.cpp
    Term call(const Phrase& phrase, bool asStatement);
    Term callFunction(int index, const Phrase& phrase, bool asStatement);
    Term construct(int index, const Phrase& phrase);
    void requireGroup(const Term& name);
    Term callBuiltin(const Phrase& phrase);
    Term applyBuiltin(Primitive primitive, std::vector<Term> arguments, Location where, std::string_view written);
    std::optional<Sort> genericSort(const PrimitiveInfo& function, const std::vector<Term>& arguments);
    bool hasArity(const Phrase& phrase, std::size_t count, std::string_view noun);
    Term refuseCall(const Phrase& phrase);
    Term refuseUse(const Phrase& phrase, bool asStatement);
    Term abandon(const Phrase& phrase);

    // patterns.cpp
    Term test(const Phrase& phrase);
    Term match(const Phrase& phrase);
    Term wholePattern(const Phrase& phrase, const Term& value);
    Term pattern(const Phrase& phrase, const Sort& sort, const Term& source);
    Term shapedPattern(const Phrase& phrase, const Sort& sort, const Term& source);
    Term optionPattern(const Phrase& phrase, const Sort& sort, const Term& source);
    Term typePattern(const Phrase& phrase, const Sort& sort, const Term& source);
    Term valuePattern(const Phrase& phrase, const Sort& sort);
    Term refusePattern(const Phrase& phrase, const Sort& sort, std::string_view matches);
    Term abandonPattern(const Phrase& phrase);
    [[nodiscard]] bool isBinder(const Phrase& phrase) const;
    [[nodiscard]] agrt::Spelling constantLike(const Phrase& phrase) const;

    // statements.cpp
    Term block(const Phrase& phrase);
    Term require(const Phrase& phrase);
    Term complete(const Phrase& phrase);
    Term ifElse(const Phrase& phrase);
    /// A `forEach` that lacks its statement. Its variables become visible.
    Term loopHead(const Phrase& clause);
    Term loopSource(const Phrase& phrase);
    Term report(const Phrase& phrase);
    Term fix(const Phrase& phrase);
    Term typeError(Location where);

    int superFunction_ = absent;
    std::map<int, int> occurrenceOfVariable_;
};

} // namespace ag
