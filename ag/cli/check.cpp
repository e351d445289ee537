#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/dump/dump.hpp"

namespace ag::cli {

int check(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    bool schedule = false;
    std::string stage;
    usage.options = {specArgument(spec),
                     {"--schedule", &schedule, "Show what is computed while parsing, what waits, and why"},
                     {"--dump",
                      &stage,
                      "Show the spec as it was parsed, or with its names and sorts resolved",
                      "STAGE",
                      {"syntax", "model"}}};
    agrt::parseOptions(usage, arguments);

    const Analysis analysis = analyseSpecFile(spec);
    if (!stage.empty()) agrt::printOut(stage == "syntax" ? dump(analysis.composed.spec) : dump(analysis.spec));
    if (schedule) agrt::printOut(describeSchedule(analysis));
    return agrt::exitClean;
}

} // namespace ag::cli
