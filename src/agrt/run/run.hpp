#pragma once

#include <agrt/run/recording.hpp>

#include <deque>

namespace agrt {

/// One check of one source, and all that its result refers to.
struct Result::State {
    const Language& language;
    Source source;
    CheckOptions options;
    int start = 0;
    std::deque<Source> preludes{};
    std::unique_ptr<Evaluator> evaluator{};
    std::unique_ptr<Recording> recording{};
    Findings::Unpacked found{};
    Interface exported{};
};

/// Fills in the evaluator, the recording and the diagnostics.
void run(Result::State& state);

} // namespace agrt
