#pragma once

#include "ag/sorts/block_layout.hpp"
#include "ag/sorts/term_checker.hpp"

namespace ag {

/// Fills in the variables, scopes, declarations and rules of one production, but for its copies and defaults.
class AlternativeChecker final : private TermChecker {
public:
    AlternativeChecker(Context& context, int production);

    /// False if an equation may be missing only because of a mistake that has been reported.
    bool run();

private:
    /// A `let` that stands directly in the block. It is checked when it is first needed.
    struct Let {
        const BlockEntry* entry;
        std::optional<Term> value{};
        int variable = absent;
    };
    /// What an equation defines.
    struct Target {
        enum class Form { output, input, entry };
        Form form;
        int attribute;
        int owner; ///< The occurrence of an input, or the declaration of an entry.
    };

    // alternative_rules.cpp
    void addRule(const BlockEntry& entry);
    void refuseEarlyReads();
    void addLet(const BlockEntry& entry);
    void force(Let& let);
    /// Checks each version with the one before it as `super`.
    Term latestVersion(const BlockEntry& entry, std::optional<Term> original,
                       const std::function<Term(const Phrase&)>& check);
    std::optional<Term> outerName(const Phrase& name) override;
    void offerOuterNames(agrt::Spelling& spelling) const override;
    [[nodiscard]] bool isOuterValue(const std::string& name) const override;
    std::optional<Term> attributeOfSymbol(const Term& node, int attribute, Location where) override;
    [[nodiscard]] bool hasUnresolvedSymbol() const;
    [[nodiscard]] bool mayMeanUnresolvedSymbol(std::string_view name) const;
    Term readLet(Let& let, Location where);
    /// `absent` if there is none, and `unresolvedSymbol` after reporting that there are several.
    int findOccurrence(const Phrase& name);
    /// Reports a name that is no occurrence on the right side, and gives `absent`.
    int requireOccurrence(const Phrase& name);
    [[nodiscard]] const std::string& leftName() const { return spec_.nonterminals[production_.nonterminal].name; }

    // alternative_equations.cpp
    void addTarget(const Phrase& equation, const Phrase& owner);
    std::optional<Target> targetOf(const Phrase& equation, const Phrase& owner);
    std::optional<Target> attributeTarget(const Phrase& equation, int occurrence);
    std::optional<Target> entryTarget(const Phrase& equation, int occurrence);
    [[nodiscard]] const Sort& sortOf(const Target& target) const;
    Term valueFor(const Phrase& equation, const Sort& sort);
    std::optional<Term> implicitValue(const Target& target, Location where);
    void addEquation(const BlockEntry& entry);
    Term definition(const Phrase& phrase) override;
    [[nodiscard]] Term setEntry(const Target& target, Term token, Term value, const Phrase* equation) const;
    Term setEachEntry(const Target& target, Term value, const Phrase* equation);
    std::vector<Term> entryDefaults(int declaration);
    void noteTarget(const Phrase& equation, const std::optional<Target>& target, const std::string& owner);

    // alternative_items.cpp
    /// Makes a rule of each input that a loop defines, which `definition` has left in it as a yield.
    void takeItemInputs(Term& loop);
    void addItemInput(const Term& loop, std::vector<Term> statements);

    // alternative_names.cpp
    /// Visits the statements of one form that speak of an occurrence, directly or through a `for` variable.
    void forEachAbout(const std::function<bool(const Phrase&)>& selects,
                      void (AlternativeChecker::*visit)(const Phrase& statement, const Phrase& occurrence));
    void addDeclaration(const Phrase& declare, const Phrase& token);
    void setVisibility(Declaration& declaration, const Phrase& declare);

    [[nodiscard]] bool isPlainDeclare(const Phrase& statement) const;
    [[nodiscard]] int declarationOf(int occurrence) const;
    [[nodiscard]] std::optional<Term> declaredEntry(const Term& token) const override;
    void addScope(const Phrase& phrase, int variable);
    void setBase(Scope& scope, const Phrase& phrase);
    void setSpaces(Scope& scope, const Phrase& names);
    void nestScopes();
    [[nodiscard]] bool isLeftOperand(int item) const;

    // computed_names.cpp
    /// What rules call the entries of a statement that declares computed names; empty if they cannot speak of them.
    static std::string keyOf(const Phrase& statement);
    void addComputed(const BlockEntry& entry);
    /// Finds the declarations under `if` and `for`, and their equations.
    void addNested(const Phrase& statement);
    int addComputedDeclaration(const Phrase& statement);
    std::optional<Target> computedTarget(const Phrase& equation, int declaration);
    Term declareComputed(const Phrase& declare, int declaration);
    Term declareNested(const Phrase& statement, int declaration);
    /// The variable that holds them.
    Term entriesOf(int declaration, Location where);
    std::optional<Term> computedEntries(const Term& tokens) override;
    /// The same value, with tokens that outlive the alternative.
    Term withKeptTokens(Term value);

    Production& production_;
    std::vector<BlockEntry> entries_;
    std::map<std::string, Let> lets_;
    std::vector<std::string> letsInProgress_;
    std::optional<Term> super_;
    std::map<const Phrase*, int> computed_;       ///< By `declare`: its declaration.
    std::map<int, std::string> letOfDeclaration_; ///< For one that stands directly in the block.
    std::map<int, int> variableOfDeclaration_;    ///< For one under `if` or `for`, once it is reached.
    std::set<const Phrase*> placed_;              ///< The declarations and equations that stand where they may.
    std::map<const Phrase*, Target> targets_;
    std::set<std::pair<int, int>> itemInputs_;                             ///< By attribute and occurrence.
    std::map<std::tuple<Target::Form, int, int, bool>, Location> defined_; ///< The last part is true for `after`.
    bool declarationsAreKnown_ = true;
    bool equationsAreKnown_ = true;
};

} // namespace ag
