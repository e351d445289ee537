#include "ag/cli/spec_file.hpp"

#include "ag/testing/collect.hpp"
#include "ag/toolchain/installation.hpp"

#include <agrt/diagnostics/render.hpp>

#include <unistd.h>

namespace ag::cli {
namespace {

void stopAtErrors(const agrt::Diagnostics& diagnostics) {
    agrt::printError(agrt::render(diagnostics, agrt::colourFor(STDERR_FILENO)));
    if (agrt::hasErrors(diagnostics)) throw agrt::Exit{agrt::exitErrors};
}

} // namespace

agrt::CommandOption specArgument(std::string& path) {
    return {.names = "SPEC", .target = &path, .help = "The spec, a .ag file", .required = true};
}

Analysis analyseSpecFile(const std::string& path) {
    Analysis analysis = analyse(agrt::Source::read(path), {installation::specLibrary()});
    stopAtErrors(analysis.diagnostics);
    return analysis;
}

testing::Tests readTestsOf(const std::string& path) {
    agrt::Diagnostics diagnostics;
    testing::Tests tests = testing::collectTests(path, {installation::specLibrary()}, diagnostics);
    stopAtErrors(diagnostics);
    return tests;
}

} // namespace ag::cli
