#include <agrt/cli/progress.hpp>

#include <agrt/cli/program.hpp>

#include <unistd.h>

#include <string>
#include <utility>

namespace agrt {

namespace {

/// A run that ends sooner is not worth a flicker.
constexpr std::chrono::milliseconds firstDelay{500};
constexpr std::chrono::milliseconds interval{100};

} // namespace

Progress::Progress() : isOnTerminal_(isatty(STDERR_FILENO) != 0), due_(std::chrono::steady_clock::now() + firstDelay) {}

void Progress::show(std::size_t checked, std::size_t known) {
    if (!isOnTerminal_ || checked == known || std::chrono::steady_clock::now() < due_) return;
    due_ = std::chrono::steady_clock::now() + interval;
    const std::string line = "checked " + std::to_string(checked) + " of " + std::to_string(known) + " files";
    printError('\r' + line);
    width_ = line.size();
}

void Progress::clear() {
    if (width_ != 0) printError('\r' + std::string(std::exchange(width_, 0), ' ') + '\r');
}

} // namespace agrt
