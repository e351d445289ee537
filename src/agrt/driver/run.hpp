#pragma once

#include <agrt/driver/recording.hpp>
#include <agrt/host/host.hpp>
#include <agrt/host/options.hpp>

#include <deque>

namespace agrt {

class Linker;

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
    Findings found{}; ///< Those to show, in order.
    std::size_t omittedErrors = 0;
    Interface exported{};

    // Only for a project, whose check is the linker's.
    std::shared_ptr<Linker> linker{};
    const Source* ownSource = nullptr; ///< In place of `source`.
    struct File {
        std::string_view name;
        std::uint32_t offset = 0; ///< Where it starts among the positions of the tree.
        std::size_t omittedErrors = 0;
    };
    std::vector<File> files{}; ///< Sorted by name.
};

/// One that has not started. Throws std::invalid_argument for options that do not fit the spec.
Run runFor(const Language& language, Source source, const CheckOptions& options);
/// Fills in the check, the recording and the diagnostics.
void run(Run& state);
/// Fills them in for a check that has run out of memory.
void refuseForMemory(Run& state);
std::string tooDeep(std::size_t stackBytes);

} // namespace agrt
