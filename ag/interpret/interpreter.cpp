#include "ag/interpret/interpreter.hpp"

#include "ag/interpret/instruments.hpp"
#include "ag/interpret/machine.hpp"

namespace ag::interpret {

namespace {

void runStep(agrt::Situation& situation, agrt::Deferred& frame, int step) {
    auto& checker = static_cast<Checker&>(situation);
    Stores stores = checker.stores;
    stores[std::size_t(Store::frame)] = frame.allWords();
    stores[std::size_t(Store::node)] = frame.node().words();
    run(*static_cast<const Plan*>(frame.plan)->steps[step], checker, stores);
}

} // namespace

Machine::Machine(const lower::Checker& lowered) : lowered(lowered), code(lowered) {
    for (const lower::Frame& frame : lowered.frames) {
        Plan& plan = plans.emplace_back(Plan{frame.plan != nullptr ? *frame.plan : agrt::FramePlan{}, {}});
        plan.run = runStep;
        for (const lower::ProcedureId step : frame.steps) plan.steps.push_back(code[step]);
    }
    for (const lower::Routine& routine : lowered.routines) routines.emplace_back(routine.info).parse = parseRoutine;
    for (const lower::Routine& routine : lowered.routines)
        parsers.emplace_back(prepare(*this, routine.start, nullptr),
                             routine.tails ? std::optional(prepare(*this, *routine.tails, nullptr)) : std::nullopt);
}

Checker::Checker(const agrt::Setting& setting)
    : Check(setting), machine(static_cast<const Interpreter&>(setting.language).machine(setting.exact)),
      globals_(machine.lowered.globals.size()) {
    globals = globals_;
    input.routines = machine.routines;
    attributeWords = machine.lowered.attributeWords;
    stores[std::size_t(Store::constants)] = machine.code.constants();
    stores[std::size_t(Store::globals)] = globals_.data();
    const Experiment* const experiment = static_cast<const Interpreter&>(setting.language).experiment();
    if (experiment != nullptr && experiment->onStart) experiment->onStart(*this);
}

void Checker::declareBuiltins() { call(*machine.code[machine.lowered.declareBuiltins], *this, stores, {}); }

agrt::Word Checker::defaultOf(int space, int attribute) {
    return call(*machine.code[machine.lowered.defaultOf], *this, stores, {agrt::Word(space), agrt::Word(attribute)});
}

void Checker::resetInputs() { call(*machine.code[machine.lowered.resetInputs], *this, stores, {}); }

agrt::Text Checker::show(agrt::Type type) {
    return {call(*machine.code[machine.lowered.show], *this, stores, {type.bits})};
}

agrt::Word Checker::forEditor(int space, int aspect, agrt::Entry entry) {
    if (!machine.lowered.forEditor) return 0;
    return call(*machine.code[machine.lowered.forEditor], *this, stores,
                {agrt::Word(space), agrt::Word(aspect), entry.bits});
}

struct Interpreter::Prepared {
    explicit Prepared(lower::Program lowered) : program(std::move(lowered)) {
        for (const lower::Checker& checker : program.checkers) machines.emplace_back(checker);
    }

    lower::Program program;
    std::deque<Machine> machines;
};

Interpreter::Interpreter(lower::Program program)
    : Language(program.language), prepared_(std::make_shared<const Prepared>(std::move(program))) {
    makeCheck = agrt::makeCheck<Checker>;
}

const Machine& Interpreter::machine(bool exact) const { return prepared_->machines[exact ? 1 : 0]; }

Interpreter Interpreter::with(Experiment& experiment) const {
    Interpreter instrumented = *this;
    instrumented.experiment_ = &experiment;
    return instrumented;
}

} // namespace ag::interpret
