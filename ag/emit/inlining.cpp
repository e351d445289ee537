#include "ag/emit/inlining.hpp"

#include <utility>

namespace ag::emit {

namespace {

// Sizes count steps and parsers. A call costs about as much as ten of them, and copies cost time to compile.
constexpr int maxInlinedSize = 160;
constexpr int maxSizeOfAllCopies = 2000;

struct Callee {
    int size = 0;
    std::vector<int> calls{}; ///< One for each place.
    bool startsCycle = false;
};

/// Each comes after those that it calls, but for the first member of a cycle, which is marked.
std::vector<int> calleesFirst(std::vector<Callee>& callees) {
    enum class State { unseen, entered, left };
    std::vector<State> states(callees.size());
    std::vector<int> order;
    std::vector<int> pending;
    for (int root = static_cast<int>(callees.size()); root-- > 0;) pending.push_back(root);
    while (!pending.empty()) {
        const int index = pending.back();
        if (states[index] != State::unseen) {
            if (std::exchange(states[index], State::left) == State::entered) order.push_back(index);
            pending.pop_back();
            continue;
        }
        states[index] = State::entered;
        for (const int called : callees[index].calls) {
            if (states[called] == State::entered) callees[called].startsCycle = true;
            if (states[called] == State::unseen) pending.push_back(called);
        }
    }
    return order;
}

std::vector<bool> choose(std::vector<Callee> callees) {
    std::vector<int> places(callees.size());
    for (const Callee& caller : callees)
        for (const int called : caller.calls) ++places[called];
    std::vector<bool> inlined(callees.size());
    for (const int index : calleesFirst(callees)) {
        Callee& callee = callees[index];
        for (const int called : callee.calls) callee.size += inlined[called] ? callees[called].size : 0;
        inlined[index] =
            !callee.startsCycle && callee.size <= maxInlinedSize && callee.size * places[index] <= maxSizeOfAllCopies;
    }
    return inlined;
}

void measure(const lower::Procedure& procedure, Callee& into) {
    forEachStep(procedure.body, [&](const lower::Step& step) {
        ++into.size;
        if (step.procedure) into.calls.push_back(step.procedure.index);
    });
}

void measure(const lower::Checker& checker, const lower::Parser& parser, Callee& into) {
    ++into.size;
    if (parser.routine && parser.form != lower::Parser::Form::later)
        into.calls.push_back(checker.procedures.size() + parser.routine.index);
    for (const lower::ProcedureId action : {parser.before, parser.after})
        if (action) measure(checker.procedures[action], into);
    for (const lower::Parser& part : parser.parts) measure(checker, part, into);
}

} // namespace

Inlining chooseInlining(const lower::Checker& checker) {
    std::vector<Callee> callees;
    for (const lower::Procedure& procedure : checker.procedures) {
        Callee& callee = callees.emplace_back();
        // An action counts as part of its routine.
        if (!procedure.frame && !procedure.isCold) measure(procedure, callee);
    }
    for (const lower::Frame& frame : checker.frames)
        for (const lower::ProcedureId step : frame.steps) measure(checker.procedures[step], callees[step.index]);
    for (const lower::Routine& routine : checker.routines) {
        measure(checker, routine.start, callees.emplace_back());
        if (routine.tails) measure(checker, *routine.tails, callees.back());
    }
    const std::vector<bool> inlined = choose(std::move(callees));
    const auto firstRoutine = inlined.begin() + checker.procedures.size();
    return {{inlined.begin(), firstRoutine}, {firstRoutine, inlined.end()}};
}

} // namespace ag::emit
