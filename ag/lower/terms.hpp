#pragma once

#include "ag/lower/builder.hpp"
#include "ag/lower/storage.hpp"

namespace ag::lower {

/// Lowers the terms of one procedure. Operands and arguments run from left to right.
class TermLowering {
public:
    /// For a term outside any alternative.
    TermLowering(Builder& out, const std::vector<Variable>& variables);
    TermLowering(Builder& out, int production, const Storage& storage);

    void bind(int variable, Operand value);

    Operand value(const Term& term);
    void assign(Operand target, const Term& term);
    void statement(const Term& term);
    /// The value, with its lists in storage that lasts as long as the check.
    Operand lasting(const Term& term);
    /// Reports now, even if the term has a step of its own.
    void report(const Term& term);
    void fix(const Term& term, Operand nowhere);

    /// In a deferred step: makes the scope around an occurrence current, with all that is visible there.
    void enterScopeAround(int occurrence);
    /// In a deferred step: the inh or chain value that the frame's parent gives it.
    Operand input(int attribute);

    /// The innermost scope over an item, or for `absent` the one around the alternative.
    Operand scopeAround(int item);
    /// The offset for a new entry. While parsing, it is known only if the entry is visible at once.
    Operand visibleFrom(int declaration, bool isVisibleAtOnce);
    /// The first of the alternative's scopes to have been opened, which is an outermost one.
    int firstOpened = absent;

private:
    /// What the yields of a comprehension go into.
    struct Collector {
        Operand target;
        std::optional<Primitive> fold; ///< Not set for a list.
        bool isReplaced = false;       ///< Each yield takes the place of the last.
    };

    // expressions.cpp
    Operands values(const std::vector<Term>& terms);
    Operand variable(int index);
    Operand throughVariable(const Term& term);
    Operand inherited(int attribute);
    Operand childInput(const Term& term);
    Operand attribute(const Term& term);
    [[nodiscard]] bool isSureNode(Operand node) const;
    Operand spanOf(const Term& term, Operand fallback);
    Operand textOf(const Term& term);
    /// A text or a format, as a pattern and then the sort and the value for each of its braces.
    Operands pieces(const Term& term);
    Operand builtin(const Term& term);
    Operand equal(const Term& term);
    Operand equal(const Sort& sort, Operand left, Operand right);
    Operand logic(const Term& term);
    void assignChoice(Operand target, const Term& term);
    void assignOrElse(Operand target, const Term& term);

    // types.cpp
    Operand construct(const Term& term);
    Operand part(const Term& term);
    Operand resolved(Operand type);

    // names.cpp
    Operand call(const Term& term);
    Operand lookUp(const Term& term);
    /// Computes something that looks names up, in the scope around the token among its operands.
    Operand inScopeOf(const Term& term, const std::function<Operand()>& compute);
    Operand declare(const Term& term);
    void setEntry(const Term& term);
    void contribute(const Term& term);

    // lists.cpp
    Operand list(const Term& term);
    Operand collect(const Term& term, std::optional<Primitive> fold);
    Operand fold(const Term& term);
    void yield(const Term& term);
    void forEach(const Term& term);
    void spoilCollection();
    void spoilUnreachedEntries(const Term& loop, const Operands& sources, Operand reached);

    // statements.cpp
    void ifElse(const Term& term);
    void reportOrPostpone(const Term& term);
    void say(const Term& where, const Term& message);

    // patterns.cpp
    /// Binds the pattern's variables, and gives the Bool that says whether it matched.
    Operand matchWhole(const Term& pattern, Operand subject);
    Operand match(const Term& pattern, Operand subject);
    Operand matchEither(const Term& pattern, Operand subject);
    Operand matchType(const Term& pattern, Operand subject);
    Operand matchParts(const Term& pattern, Operand test, const std::function<Operand(int)>& part);
    Operand isMadeBy(Operand type, const std::vector<int>& ancestors);

    Builder& out_;
    Context& context_;
    const Spec& spec_;
    const std::vector<Variable>& variables_;
    const Production* production_ = nullptr;
    const schedule::Timetable* table_ = nullptr;
    const Storage* storage_ = nullptr;
    bool isDeferred_ = false;
    std::vector<Operand> slots_; ///< By variable.
    std::set<Operand> sureNodes_;
    std::vector<Collector> collectors_;
};

/// A part of a resolved type, computed first if it is lazy.
Operand readPart(Builder& out, Operand type, Operand index, const Part& part);

} // namespace ag::lower
