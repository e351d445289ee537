#include "ag/toolchain/process.hpp"

#include "ag/toolchain/failure.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>

namespace ag {
namespace {

constexpr int firstSignalStatus = 128;

// What OrderlyStop shares with its signal handler.
std::atomic<bool> stopsInOrder = false;
std::atomic<int> stopSignal = 0;
std::atomic<pid_t> runningGroup = 0;

// A compiler's driver does not pass a signal on to the compiler proper, so the whole group gets it.
void stopRunningGroup(int signal) {
    stopSignal = signal;
    if (const pid_t group = runningGroup; group != 0) ::kill(-group, SIGTERM);
}

std::string failureTo(std::string_view action, const std::string& program, int error) {
    return fmt::format("cannot {} '{}': {}", action, program, std::generic_category().message(error));
}

/// Gives an errno, or 0.
int spawn(Words& command, std::optional<int> output, pid_t& child) {
    std::vector<char*> argv;
    for (std::string& word : command) argv.push_back(word.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        if (output) ::posix_spawn_file_actions_adddup2(&actions, *output, stream);
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    if (stopsInOrder) ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error = ::posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error == 0 && stopsInOrder) {
        runningGroup = child;
        if (stopSignal != 0) stopRunningGroup(stopSignal);
    }
    return error;
}

std::string drain(int descriptor) {
    std::string text;
    std::array<char, BUFSIZ> buffer{};
    for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(::read(descriptor, buffer.data(), buffer.size()))) > 0;)
        text.append(buffer.data(), static_cast<std::size_t>(count));
    ::close(descriptor);
    return text;
}

int awaitStatus(const std::string& program, pid_t child) {
    int status = 0;
    const bool known = TEMP_FAILURE_RETRY(::waitpid(child, &status, 0)) == child;
    runningGroup = 0;
    if (!known) throw ToolchainFailure(failureTo("wait for", program, errno));
    return WIFEXITED(status) ? WEXITSTATUS(status) : firstSignalStatus + WTERMSIG(status);
}

} // namespace

Finished runProcess(Words command) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw CannotStart(failureTo("run", command[0], errno));
    pid_t child = 0;
    const int error = spawn(command, ends[1], child);
    ::close(ends[1]);
    std::string output = drain(ends[0]);
    if (error != 0) throw CannotStart(failureTo("run", command[0], error));
    return {awaitStatus(command[0], child), std::move(output)};
}

int runSharingOutput(Words command) {
    pid_t child = 0;
    if (const int error = spawn(command, std::nullopt, child)) throw CannotStart(failureTo("run", command[0], error));
    return awaitStatus(command[0], child);
}

OrderlyStop::OrderlyStop() {
    // If our parent ignores this one, the system would throw a child's status away.
    earlierHandlers_.emplace_back(SIGCHLD, std::signal(SIGCHLD, SIG_DFL));
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
        earlierHandlers_.emplace_back(signal, std::signal(signal, stopRunningGroup));
        if (earlierHandlers_.back().second == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    stopsInOrder = true;
}

OrderlyStop::~OrderlyStop() {
    stopsInOrder = false;
    for (const auto& [signal, handler] : earlierHandlers_) std::signal(signal, handler);
    if (const int signal = stopSignal.exchange(0)) std::raise(signal);
}

} // namespace ag
