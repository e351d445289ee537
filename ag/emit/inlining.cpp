#include "ag/emit/inlining.hpp"

#include <utility>

namespace ag::emit {

namespace {

// Sizes count terms and parsers. A call costs about as much as ten of them, and copies cost time to compile.
constexpr int largestInlined = 160;
constexpr int mostInAllCopies = 2000;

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
            !callee.startsCycle && callee.size <= largestInlined && callee.size * places[index] <= mostInAllCopies;
    }
    return inlined;
}

void measure(const Term& term, Callee& into) {
    forEachTerm(term, [&](const Term& inner) {
        ++into.size;
        if (inner.op == Term::Op::call) into.calls.push_back(inner.index);
    });
}

void measure(const Spec& spec, const plan::Parser& parser, Callee& into) {
    ++into.size;
    if (parser.form == plan::Parser::Form::call)
        into.calls.push_back(static_cast<int>(spec.functions.size()) + parser.index);
    if (parser.form == plan::Parser::Form::finish)
        for (const Rule& rule : spec.productions[parser.production].rules) measure(rule.term, into);
    for (const plan::Parser& part : parser.parts) measure(spec, part, into);
}

} // namespace

Inlining chooseInlining(const Spec& spec, const plan::Plan& plan) {
    std::vector<Callee> callees;
    for (const Function& function : spec.functions) measure(function.body.term, callees.emplace_back());
    for (const plan::Routine& routine : plan.routines) {
        measure(spec, routine.start, callees.emplace_back());
        if (routine.tails) measure(spec, *routine.tails, callees.back());
    }
    const std::vector<bool> inlined = choose(std::move(callees));
    const auto firstRoutine = inlined.begin() + std::ssize(spec.functions);
    return {{inlined.begin(), firstRoutine}, {firstRoutine, inlined.end()}};
}

} // namespace ag::emit
