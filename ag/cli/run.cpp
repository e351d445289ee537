#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/toolchain/checker.hpp"

#include <agrt/cli/command_line.hpp>

namespace ag::cli {

int run(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    usage.options = {specArgument(spec)};
    // The checker's options are read before the spec is compiled, so that a mistake in them is reported at once.
    const agrt::CheckerSettings settings = agrt::parseCheckerOptions(std::move(usage), arguments);
    return agrt::runChecker(loadChecker(generate(analyseSpecFile(spec)), Optimise::yes), settings);
}

} // namespace ag::cli
