#pragma once

#include <string>
#include <vector>

namespace ag {

using Words = std::vector<std::string>;

struct Finished {
    int status = 0;     ///< As a shell gives it: 128 more than the signal, if one ended the process.
    std::string output; ///< Standard output and standard error together.
};

/// Runs a program from PATH, without a shell and with no input. Throws ToolchainFailure if it cannot start.
Finished runProcess(Words command);

} // namespace ag
