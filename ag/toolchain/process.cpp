#include "ag/toolchain/process.hpp"

#include "ag/toolchain/failure.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

namespace ag {
namespace {

constexpr int firstSignalStatus = 128;

/// Gives an errno, or 0.
int spawn(Words& command, int output, pid_t& child) {
    std::vector<char*> argv;
    for (std::string& word : command) argv.push_back(word.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    ::posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    const int error = ::posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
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

[[noreturn]] void refuseToRun(const std::string& program, int error) {
    throw ToolchainFailure(fmt::format("cannot run '{}': {}", program, std::generic_category().message(error)));
}

} // namespace

Finished runProcess(Words command) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) refuseToRun(command[0], errno);
    pid_t child = 0;
    const int error = spawn(command, ends[1], child);
    ::close(ends[1]);
    std::string output = drain(ends[0]);
    if (error != 0) refuseToRun(command[0], error);
    int status = 0;
    TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));
    return {WIFEXITED(status) ? WEXITSTATUS(status) : firstSignalStatus + WTERMSIG(status), std::move(output)};
}

} // namespace ag
