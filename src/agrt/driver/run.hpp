#pragma once

#include <agrt/driver/recording.hpp>
#include <agrt/host/host.hpp>
#include <agrt/host/options.hpp>

#include <deque>

namespace agrt {

/// One check of one source, and all that its result refers to.
struct Run {
    const Language& language;
    Source source;
    CheckOptions options;
    int start = 0;
    bool hasMetCycle = false;
    std::deque<Source> preludes{};
    std::unique_ptr<Check> check{};
    std::unique_ptr<Host> host{};
    std::unique_ptr<Recording> recording{};
    Findings::Unpacked found{};
    Interface exported{};
};

/// Fills in the check, the recording and the diagnostics.
void run(Run& state);

} // namespace agrt
