#include "ag/testing/mutation.hpp"

#include "ag/testing/coverage.hpp"

#include <agrt/diagnostics/excerpt.hpp>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <map>
#include <thread>

namespace ag::testing {
namespace {

using namespace std::chrono_literals;

/// A mutant can make a recursive function run for ever. Tests that take this much CPU time have noticed it.
std::chrono::microseconds timeLimit(std::chrono::microseconds usualTime) { return 1s + 10 * usualTime; }

/// Each mutant gets a process of its own, which ends with status 0 if all tests pass.
[[noreturn]] void runMutant(const agrt::Language& language, const Mutant& mutant, const std::vector<Outcome>& outcomes,
                            std::chrono::microseconds limit) noexcept {
    const rlimit noCore{0, 0};
    const itimerval timer{{}, {limit / 1s, static_cast<suseconds_t>((limit % 1s).count())}};
    ::setrlimit(RLIMIT_CORE, &noCore);
    ::setitimer(ITIMER_PROF, &timer, nullptr);
    ::_exit(std::ranges::any_of(outcomes, [&](const Outcome& usual) {
        return hitsOf(usual, mutant.probe) > 0 && !runTest(*usual.test, language, {.mutant = mutant.number}).passed();
    }));
}

/// For each mutant, whether a test notices it.
std::vector<bool> findNoticed(const agrt::Language& language, const std::vector<Mutant>& mutants,
                              const std::vector<Outcome>& outcomes, std::chrono::microseconds limit) {
    const std::size_t atOnce = std::max(1U, std::thread::hardware_concurrency());
    std::vector<pid_t> started;
    std::vector<bool> noticed;
    while (noticed.size() < mutants.size()) {
        if (started.size() < std::min(mutants.size(), noticed.size() + atOnce)) {
            const pid_t child = ::fork();
            if (child == 0) runMutant(language, mutants[started.size()], outcomes, limit);
            if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a mutant");
            started.push_back(child);
        } else {
            int status = 0;
            if (::waitpid(started[noticed.size()], &status, 0) < 0)
                throw std::system_error(errno, std::generic_category(), "cannot wait for a mutant");
            noticed.push_back(status != 0);
        }
    }
    return noticed;
}

} // namespace

MutationReport tryMutants(const agrt::Language& language, const std::vector<Mutant>& mutants,
                          const std::vector<Outcome>& outcomes, std::chrono::microseconds usualTime,
                          const std::vector<Equivalence>& equivalences) {
    const auto noticed = findNoticed(language, mutants, outcomes, timeLimit(usualTime));
    std::map<std::string_view, bool> noticedByName;
    std::string problems;
    const auto list = [&](const Location& where, std::string_view problem, const std::string& name) {
        problems += fmt::format("{}: {} `{}`\n", agrt::describe(where), problem, agrt::printable(name));
    };
    std::size_t survived = 0, equivalent = 0;
    for (std::size_t index = 0; index < mutants.size(); ++index) {
        const auto& mutant = mutants[index];
        noticedByName[mutant.name] = noticed[index];
        if (noticed[index]) continue;
        const bool marked =
            std::ranges::any_of(equivalences, [&](const auto& each) { return each.mutant.text == mutant.name; });
        ++(marked ? equivalent : survived);
        if (!marked) list(mutant.where, "no test notices", mutant.name);
    }
    for (const auto& [mutant, ofBase] : equivalences) {
        if (ofBase) continue;
        const auto found = noticedByName.find(mutant.text);
        if (found == noticedByName.end())
            list(mutant.where, "there is no mutant", mutant.text);
        else if (found->second)
            list(mutant.where, "a test notices, so this is not equivalent:", mutant.text);
    }
    return {problems + fmt::format("mutants: {} noticed, {} equivalent, {} survived\n",
                                   mutants.size() - survived - equivalent, equivalent, survived),
            problems.empty()};
}

} // namespace ag::testing
