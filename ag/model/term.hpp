#pragma once

#include "ag/model/sort.hpp"
#include "ag/primitives/list.hpp"

#include <agrt/text/source.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace ag {

using agrt::Location;

/// An expression, pattern or statement with its names resolved, its sort known and every conversion explicit.
/// Each operation lists the fields that it uses and then its operands.
struct Term {
    enum class Op {
        boolean,    ///< number
        integer,    ///< number or, if it is not small, text
        text,       ///< text
        enumerator, ///< number, from 0
        format,     ///< ; pieces of any sort without a node or token in it
        none,
        some, ///< ; value
        list, ///< ; items. Also a tuple.

        variable,     ///< index in the enclosing Body or Production
        occurrence,   ///< index: a Node or Token, or an option or list of them
        here,         ///< The whole alternative, as a Node without attributes.
        ownAttribute, ///< index: a syn attribute of the left side
        inherited,    ///< index: the inh or chain value that came into the left side
        childInput,   ///< index of the attribute, number of the occurrence: what an equation gives that child
        attribute,    ///< index; one Node: its syn attribute or outgoing chain value
        place,        ///< ; a node, token, entry or type, or an option or list of nodes or tokens. A bare Node.
        textOf,       ///< ; one Node, Token or Entry

        construct, ///< index; parts in declared order
        part,      ///< text; type
        call,      ///< index; arguments. Of a function, or as a statement of a rule.
        builtin,   ///< primitive; arguments. Arithmetic, order and indexing too.
        equal,     ///< ; two values of one sort
        negation,  ///< ; Bool
        both,      ///< ; left, right
        either,    ///< ; left, right
        choice,    ///< ; condition, then, else. With blocks, it is the `if` and `require` statement.
        orElse,    ///< ; option, a value of the result's sort (the element or the option)
        is,        ///< ; value, pattern
        letIn,     ///< index; value, body
        collect,   ///< ; a statement whose yields make the list
        fold,      ///< ; a bindPattern, its first value, a statement whose yields give it the next

        lookUp,    ///< index of the namespace; Token or Text, then perhaps a Scope. An Entry, or list if overloaded.
        tryLookUp, ///< The same without a report. An option, or list if overloaded.
        entries,   ///< index of the namespace; Scope
        declared,  ///< index of the Declaration; one of its Tokens or, if it is computed, its entries. The Entry.
        declare,   ///< index of the Declaration; a Token, then perhaps a Scope. The new Entry.
        entryAttribute, ///< index in Spec::entryAttributes; Entry
        collected,      ///< index in Spec::entryAttributes; Entry. The total of a collected attribute.
        hides,          ///< ; Entry

        report, ///< text is the code, number 1 for a warning; place, message, the same for each note, then fixes
        fix,    ///< ; title, edits
        edit,   ///< primitive; place, and a text unless it deletes
        blame,  ///< ; triples of condition, place and message: one report of those whose condition is false

        // A pattern has the sort of the value that it is matched against.
        anyPattern,
        bindPattern,  ///< index
        valuePattern, ///< ; a constant
        typePattern,  ///< index; a pattern for each part, or none at all
        somePattern,  ///< ; pattern
        nonePattern,
        listPattern,   ///< ; patterns. Also for a tuple.
        textPattern,   ///< ; the number of a regular expression
        eitherPattern, ///< ; patterns

        block,      ///< ; statements
        let,        ///< index; value
        forEach,    ///< ; a pattern that cannot fail and a list or option for each source, then the statement
        yield,      ///< ; value
        contribute, ///< index in Spec::entryAttributes, the primitive that adds; Entry, value
        setEntry,   ///< index in Spec::entryAttributes, number 1 for `after`; Entry, value
    };
    Op op = Op::block;
    Sort sort{};
    Location where{};
    int index = absent;
    std::int64_t number = 0;
    std::string text{};
    std::vector<Term> operands{};
    bool implicit = false; ///< Made by the generator rather than written by the author.
    Primitive primitive{};
};

/// Visits a term and then all that is in it.
template <class T, class Visit>
void forEachTerm(T& term, const Visit& visit) {
    visit(term);
    for (auto& operand : term.operands) forEachTerm(operand, visit);
}

struct Variable {
    std::string name; ///< Not unique, and empty for one that the generator made.
    Sort sort;
    Location where{};
    int origin = absent; ///< The occurrence that the Tokens in it come from.
};

/// The occurrence that a term's Tokens are, or whose attribute they are; or absent. Of several, the first.
inline int originOf(const Term& term, const std::vector<Variable>& variables) {
    const Sort* core = &term.sort;
    while (!core->inner.empty()) core = &core->element();
    if (core->kind != Sort::Kind::token && core->kind != Sort::Kind::node && core->kind != Sort::Kind::nothing)
        return absent;
    if (term.op == Term::Op::occurrence) return term.index;
    if (term.op == Term::Op::variable) return variables[term.index].origin;
    if (term.op == Term::Op::report) return absent;
    for (const Term& operand : term.operands)
        if (const int origin = originOf(operand, variables); origin != absent) return origin;
    return absent;
}

/// A term that stands outside any production. Its parameters are its first variables.
struct Body {
    std::vector<Variable> variables;
    Term term;
};

} // namespace ag
