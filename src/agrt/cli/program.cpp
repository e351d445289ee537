#include <agrt/cli/program.hpp>

#include <agrt/diagnostics/excerpt.hpp>

#include <cstdio>
#include <string>

namespace agrt {
namespace {

int statusOf(const std::function<int()>& body) {
    try {
        return body();
    } catch (const Exit& exit) {
        return exit.status;
    }
}

} // namespace

void printOut(std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stdout);
}

void printError(std::string_view text) {
    if (text.empty()) return;
    std::fflush(stdout); // Keeps the order when both streams go to one place.
    std::fwrite(text.data(), 1, text.size(), stderr);
}

int runGuarded(std::string_view name, const std::function<int()>& body) {
    try {
        const int status = statusOf(body);
        if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return status;
        printError(troubleLine(name, "cannot write to standard output"));
    } catch (const std::bad_alloc&) {
        printError(troubleLine(name, "out of memory"));
    } catch (const std::exception& error) {
        printError(troubleLine(name, error.what()));
    }
    return exitTrouble;
}

std::string troubleLine(std::string_view name, std::string_view message) {
    return std::string(name) + ": error: " + printable(message) + '\n';
}

} // namespace agrt
