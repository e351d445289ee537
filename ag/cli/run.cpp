#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"

#include <agrt/cli/command_line.hpp>

namespace ag::cli {

int run(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    usage.options = {specArgument(spec)};
    // The checker's options are read before the spec is read, so that a mistake in them is reported at once.
    const agrt::CheckerSettings settings = agrt::parseCheckerOptions(std::move(usage), arguments);
    return agrt::runChecker(interpreterOf(analyseSpecFile(spec)), settings);
}

} // namespace ag::cli
