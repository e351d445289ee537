#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"

namespace ag::cli {

int check(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    bool schedule = false;
    usage.options = {specArgument(spec),
                     {"--schedule", &schedule, "Show what is computed while parsing, what waits, and why"}};
    agrt::parseOptions(usage, arguments);

    const Analysis analysis = analyseSpecFile(spec);
    if (schedule) agrt::printOut(describeSchedule(analysis));
    return agrt::exitClean;
}

} // namespace ag::cli
