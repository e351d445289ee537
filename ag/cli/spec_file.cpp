#include "ag/cli/spec_file.hpp"

#include "ag/testing/collect.hpp"
#include "ag/testing/job.hpp"
#include "ag/toolchain/installation.hpp"

namespace ag::cli {

agrt::CommandOption specArgument(std::string& path) {
    return {.names = "SPEC", .target = &path, .help = "The spec, a .ag file", .required = true};
}

Analysis analyseSpecFile(const std::string& path) {
    Analysis analysis = analyse(agrt::Source::read(path), {installation::specLibrary()});
    testing::stopAtErrors(analysis.diagnostics);
    return analysis;
}

testing::Tests readTestsOf(const std::string& path) {
    agrt::Diagnostics diagnostics;
    testing::Tests tests = testing::collectTests(path, {installation::specLibrary()}, diagnostics);
    testing::stopAtErrors(diagnostics);
    return tests;
}

} // namespace ag::cli
