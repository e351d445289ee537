#pragma once

#include <string>
#include <vector>

namespace ag {

using Words = std::vector<std::string>;

struct Finished {
    int status = 0;     ///< As a shell gives it: 128 more than the signal, if one ended the process.
    std::string output; ///< Standard output and standard error together.
};

/// Runs a program from PATH, without a shell and with no input. Throws CannotStart, or ToolchainFailure if its status
/// is lost.
Finished runProcess(Words command);
/// The same, with this process's standard output and standard error. Gives the status.
int runSharingOutput(Words command);

/// While this lives, a signal to stop ends the program that is being run, with all that it started. This process then
/// ends of the same signal in the destructor, so that what is declared after this can remove its files first.
/// For one thread at a time.
class OrderlyStop {
public:
    OrderlyStop();
    OrderlyStop(const OrderlyStop&) = delete;
    OrderlyStop& operator=(const OrderlyStop&) = delete;
    ~OrderlyStop();

private:
    std::vector<std::pair<int, void (*)(int)>> earlierHandlers_;
};

} // namespace ag
