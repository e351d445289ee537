#include "ag/cli/spec_file.hpp"

#include "ag/toolchain/installation.hpp"

#include <agrt/diagnostics/render.hpp>

#include <unistd.h>

namespace ag::cli {

agrt::CommandOption specArgument(std::string& path) {
    return {.names = "SPEC", .target = &path, .help = "The spec, a .ag file", .required = true};
}

Analysis analyseSpecFile(const std::string& path) {
    Analysis analysis = analyse(agrt::Source::read(path), {installation::specLibrary()});
    agrt::printError(agrt::render(analysis.diagnostics, agrt::colourFor(STDERR_FILENO)));
    if (agrt::hasErrors(analysis.diagnostics)) throw agrt::Exit{agrt::exitErrors};
    return analysis;
}

} // namespace ag::cli
