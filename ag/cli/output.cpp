#include "ag/cli/output.hpp"

#include "ag/toolchain/output_files.hpp"

namespace ag::cli {

agrt::CommandOption outputOption(std::string& path) {
    return {"-o,--output", &path, "Write to this file instead of standard output", "FILE"};
}

void refuseToOverwrite(const std::string& output, const std::vector<std::string>& inputs) {
    std::error_code missing;
    for (const std::string& input : inputs)
        if (std::filesystem::equivalent(output, input, missing))
            throw std::runtime_error("the output would overwrite '" + input + "'");
}

void writeOutput(const std::string& path, std::string text) {
    path.empty() ? agrt::printOut(text) : writeFiles({{path, std::move(text)}});
}

} // namespace ag::cli
