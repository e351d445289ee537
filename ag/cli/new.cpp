#include "ag/cli/commands.hpp"
#include "ag/starter/starter.hpp"

#include <fmt/format.h>

namespace ag::cli {

int newProject(agrt::Usage usage, agrt::Arguments arguments) {
    std::string name;
    usage.options = {{.names = "NAME", .target = &name, .help = "The language, and its new folder", .required = true}};
    agrt::parseOptions(usage, arguments);

    const std::vector<OutputFile> files = starterFiles(name);
    if (exists(std::filesystem::symlink_status(name))) throw std::runtime_error("'" + name + "' already exists");
    writeFiles(files);
    for (const OutputFile& file : files) agrt::printOut(fmt::format("wrote {}\n", file.path.string()));
    agrt::printOut(fmt::format("next: cd {0} && agc test {0}.ag\n", name));
    return agrt::exitClean;
}

} // namespace ag::cli
