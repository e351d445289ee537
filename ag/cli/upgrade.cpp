#include "ag/upgrade/upgrade.hpp"
#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"

namespace ag::cli {

int upgradeInterfaces(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    std::vector<std::string> paths;
    usage.options = {specArgument(spec),
                     {.names = "FILE", .target = &paths, .help = "Interfaces that the spec made", .required = true}};
    agrt::parseOptions(usage, arguments);
    std::vector<agrt::Interface> files;
    for (const std::string& path : paths) files.push_back(agrt::Interface::read(path));
    const interpret::Interpreter language = interpreterOf(analyseSpecFile(spec));
    // Nothing is written until all are converted.
    for (const agrt::Interface& file : upgrade::upgraded(language, files)) file.write(file.name);
    return agrt::exitClean;
}

} // namespace ag::cli
