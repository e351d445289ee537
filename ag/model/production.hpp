#pragma once

#include "ag/model/term.hpp"

#include <optional>

namespace ag {

/// A piece of a right side. A group of single tokens is one `tokens` symbol.
struct Symbol {
    enum class Form { tokens, nonterminal, sequence, choice, optional, star, plus, separated };
    Form form = Form::sequence;
    std::vector<int> tokens{}; ///< Sorted indices in Spec::tokens.
    int nonterminal = absent;
    int occurrence = absent;     ///< Set for each nonterminal, named token and labelled symbol.
    std::vector<Symbol> parts{}; ///< For `separated`: the item and the separator.
    Location where{};
};

/// Occurrences are numbered from left to right.
struct Occurrence {
    enum class Count { one, optional, many };
    std::string name;
    int nonterminal = absent; ///< Absent for a token.
    Count count = Count::one;
    int item = 0; ///< The entry of Production::items that holds it.
    Location where{};
};

/// The scopes of one production nest or lie apart, and an outer one comes before those in it.
struct Scope {
    int firstItem = 0;
    int endItem = 0; ///< One past the last. The scope never starts at a left operand.
    bool onward = false;
    int variable = absent;      ///< Holds it, if it is kept as a value.
    std::optional<Term> base{}; ///< Of sort `Scope?` or `[Scope]`.
    bool reopens = false;       ///< The base gets its entries.
    std::vector<int> spaces{};  ///< The namespaces whose entries it takes; empty for all.
    Location where{};
};

/// Declares every token of an occurrence, also where it was written in a `for`. Or it is computed: a rule declares
/// whatever names it comes to, with Term::Op::declare.
struct Declaration {
    enum class Visible { afterProduction, fromItem, hoisted };
    std::string name;        ///< As rules call it.
    int occurrence = absent; ///< Absent if it is computed.
    int item = absent;       ///< The one that the name comes from, if any.
    int space = 0;
    bool isRemote = false; ///< Its entries go into a Scope value.
    Visible visible = Visible::afterProduction;
    int fromItem = absent;
    Location where{};

    [[nodiscard]] bool isComputed() const { return occurrence == absent; }
};

/// One statement that stands directly in an alternative's block. Copies and defaults are here too, as implicit terms.
struct Rule {
    enum class Form {
        output,    ///< Defines a syn attribute or outgoing chain of the left side.
        input,     ///< Defines an inh attribute or incoming chain of a child.
        let,       ///< Defines a variable.
        statement, ///< Checks, or defines attributes of entries.
    };
    Form form = Form::statement;
    int target = absent;     ///< The attribute or variable.
    int occurrence = absent; ///< The child of an input.
    Term term;
    Location where{};
    bool isPerItem = false; ///< An input whose term is a pair: a value for each item, and one for those beyond.
};

/// One alternative.
struct Production {
    int nonterminal = 0;
    std::string label;
    std::vector<Symbol> items;
    int precedence = 0; ///< The level of `prec`, or 0.
    bool avoid = false;
    bool greedy = false; ///< It never gives back what it can take, even if the program then fails.
    std::vector<Occurrence> occurrences;
    std::vector<Variable> variables;
    std::vector<Scope> scopes;
    std::vector<Declaration> declarations;
    std::vector<Rule> rules; ///< In written order.
    Location where;          ///< The symbols, without the block.
};

/// Visits every term of the alternative.
template <class Visit>
void forEachTermOf(const Production& production, const Visit& visit) {
    for (const Rule& rule : production.rules) forEachTerm(rule.term, visit);
    for (const Scope& scope : production.scopes)
        if (scope.base) forEachTerm(*scope.base, visit);
}

} // namespace ag
