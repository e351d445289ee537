#pragma once

#include "ag/lower/context.hpp"

#include <algorithm>
#include <functional>

namespace ag::lower {

using Operands = std::vector<Operand>;

/// Adds steps to one procedure, in the order in which they run.
class Builder {
public:
    using Block = std::function<void()>;

    Builder(Context& context, ProcedureId procedure);
    /// Starts a new procedure.
    Builder(Context& context, Procedure heading)
        : Builder(context, context.checker.procedures.add(std::move(heading))) {}

    Context& context;
    const ProcedureId id;
    /// The node of the alternative whose rules are running. Primitives that take it are given it.
    Operand here;

    /// Before any other local.
    Operand parameter(std::string name, SlotType type);
    Operand variable(std::string name, SlotType type);
    void giveBack(Operand result) { procedure_.result = result; }

    /// Gives the procedure or, if it has no steps, removes it.
    ProcedureId finishUnlessEmpty();

    void set(Operand target, Operand value);
    /// Like `set`, where nothing else will read the value, unless it is `shared`.
    void move(Operand target, Operand value);
    Operand shared(Operand value);

    /// A result of any type is taken to be of `type`, if that is given.
    Operand call(Primitive primitive, Operands arguments, SlotType type = SlotType::nothing);
    Operand invoke(ProcedureId procedure, Operands arguments, SlotType type);
    void branch(Operand condition, Test test, const Block& body, const Block& otherwise = {});
    void loop(Operand count, const std::function<void(Operand index)>& body);
    /// Adds the block, with steps before and after those in it that can take memory. A way that has none pays nothing.
    void aroundWork(const Block& block, const std::function<Operand()>& before,
                    const std::function<void(Operand)>& after);

    /// What a computation is, and what it reads.
    using Key = std::tuple<Term::Op, int, Operands>;
    /// Computes it only if no earlier step that is sure to have run has done so.
    Operand once(const Key& key, const std::function<Operand()>& compute);
    void forgetResults() { std::ranges::fill(results_, std::pair<Key, Operand>()); }

    /// While this is set, results are used again but none is remembered.
    bool isTentative = false;

private:
    Operand add(Step step, SlotType result);
    std::vector<Step> nest(const Block& block);

    Procedure& procedure_;
    std::vector<Step>* block_;
    std::vector<std::pair<Key, Operand>> results_;
    std::set<int> shared_;
};

} // namespace ag::lower
