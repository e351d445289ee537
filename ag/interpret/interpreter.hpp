#pragma once

#include "ag/lower/program.hpp"

#include <agrt/values/language.hpp>

namespace ag::interpret {

struct Experiment;
struct Machine;

/// A lowered program as a language that `agrt::check` takes, with no compiler. It must outlive the results of its
/// checks. Copies share the program, so they are cheap.
class Interpreter : public agrt::Language {
public:
    explicit Interpreter(lower::Program program);

    /// The same, whose checks tell these of the probes that they pass, and run their mutant.
    [[nodiscard]] Interpreter with(Experiment& experiment) const;

    [[nodiscard]] const Machine& machine(bool exact) const;
    [[nodiscard]] Experiment* experiment() const { return experiment_; }

private:
    struct Prepared;

    std::shared_ptr<const Prepared> prepared_;
    Experiment* experiment_ = nullptr;
};

} // namespace ag::interpret
