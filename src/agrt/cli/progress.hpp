#pragma once

#include <chrono>
#include <cstddef>

namespace agrt {

/// A line on a terminal that counts the files of a long run. Anywhere else it prints nothing.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    ~Progress() { clear(); }

    void show(std::size_t checked, std::size_t known);
    /// Makes way for other output.
    void clear();

private:
    bool isOnTerminal_;
    std::chrono::steady_clock::time_point due_;
    std::size_t width_ = 0;
};

} // namespace agrt
