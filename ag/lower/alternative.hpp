#pragma once

#include "ag/lower/terms.hpp"

namespace ag::lower {

/// Lowers the rules of one alternative to procedures on its frame. Each is made when it is first asked for, and is not
/// set if there is nothing to do.
class AlternativeLowering {
public:
    AlternativeLowering(Context& context, int production, const Storage& storage);

    const Storage& storage;

    // actions.cpp
    /// Sets the fields that a parse may leave alone.
    void startFrame(Builder& out, std::set<Operand>& started) const;
    /// Runs before the item or, past the last, when the alternative is complete.
    ProcedureId action(int item);

    // children.cpp
    ProcedureId beforeChild(int occurrence);
    /// Takes the node of a token or a child.
    ProcedureId afterChild(int occurrence);
    ProcedureId leftOperand(int occurrence);

    // deferred.cpp
    /// Gives the frame its steps and its plan.
    void defer();
    /// Takes the routine's node, once the frame is parsed.
    ProcedureId endFrame();

private:
    enum class Purpose { action, beforeChild, afterChild, leftOperand, endFrame };
    using Step = schedule::Step;

    ProcedureId procedure(Purpose purpose, int index, const std::string& name,
                          const std::function<void(Builder&)>& fill);
    [[nodiscard]] std::string comment() const;
    [[nodiscard]] const schedule::NonterminalFacts& factsOf(int occurrence) const;
    [[nodiscard]] Operand output(Operand node, int attribute) const;
    /// The rules that set inh attributes of the occurrence.
    [[nodiscard]] std::map<int, Operand> inputsOf(int occurrence) const;

    // actions.cpp
    void lower(const Step& step, Builder& out, TermLowering& terms);
    void open(int scope, Builder& out);
    void extend(int scope, Builder& out, TermLowering& terms) const;
    void reveal(int declaration, Builder& out) const;
    void leave(int scope, Builder& out) const;
    void finish(Builder& out);
    [[nodiscard]] bool passesOnEarly(int scope) const;

    void forEachNode(int occurrence, Builder& out, const std::function<void(Operand node)>& body) const;
    void declare(const Step& step, Builder& out, TermLowering& terms) const;
    /// Lets a limit error say which rule passed it, if this is one that can.
    void namingRule(int index, Builder& out, const Builder::Block& run) const;
    void rule(int index, Builder& out, TermLowering& terms);

    // children.cpp
    void swapInputs(int occurrence, bool isBefore, Builder& out) const;
    void noteChainsOut(int occurrence, Operand node, Builder& out) const;
    void keep(int occurrence, Operand node, Builder& out) const;
    void keepDeferred(int occurrence, Operand node, Builder& out) const;
    void takeOutputs(int nonterminal, Operand from, Operand to, Builder& out) const;

    // deferred.cpp
    void lowerOwnStep(int number, Builder& out);
    void lowerDeferred(int index, Builder& out, TermLowering& terms);
    [[nodiscard]] Operand carried(schedule::Carrier carrier) const;
    void receive(int index, Builder& out, TermLowering& terms) const;
    void thread(int index, Builder& out) const;
    void visit(int index, Builder& out, TermLowering& terms);
    void visitWhole(int occurrence, Operand node, Builder& out, TermLowering& terms) const;
    void tellObserver(Builder& out);
    [[nodiscard]] const Step& visitOf(int occurrence) const;

    // frame_plan.cpp
    [[nodiscard]] agrt::FramePlan planFrame() const;
    [[nodiscard]] std::vector<agrt::InputSource> inputSources() const;

    Context& context_;
    const Spec& spec_;
    int index_;
    const Production& production_;
    const schedule::Timetable& table_;
    const schedule::NonterminalFacts& own_;
    std::map<std::pair<Purpose, int>, ProcedureId> made_;
    int firstOpened_ = absent; ///< See TermLowering::firstOpened.
};

} // namespace ag::lower
