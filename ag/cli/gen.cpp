#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/toolchain/generated_files.hpp"
#include "ag/toolchain/installation.hpp"
#include <agrt/text/depfile.hpp>

namespace ag::cli {
namespace {

std::string dependenciesOf(const std::vector<OutputFile>& files, const Analysis& analysis) {
    std::vector<std::string> targets;
    for (const OutputFile& file : files) targets.push_back(file.path.lexically_normal());
    std::vector<std::string> inputs;
    for (const auto& source : analysis.composed.sources) inputs.push_back(source->name());
    inputs.push_back(installation::program());
    const auto links = std::filesystem::path(files.front().path).replace_extension(".inputs");
    return agrt::depfile(targets, agrt::withLinksForOddPaths(inputs, links));
}

} // namespace

int gen(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    std::string folder;
    std::string depfilePath;
    usage.options = {specArgument(spec),
                     {.names = "-o,--output",
                      .target = &folder,
                      .help = "Where to write x.hpp, x.cpp and x_main.cpp for x.ag",
                      .value = "DIR",
                      .required = true},
                     {"--depfile", &depfilePath, "Also list what they depend on, for Make or Ninja", "FILE"}};
    agrt::parseOptions(usage, arguments);
    if (spec == "-") throw std::runtime_error("the output is named after the spec, so the spec must be a file");
    refuseToOverwrite(depfilePath, Output::depfile, {spec});

    const Analysis analysis = analyseSpecFile(spec);
    std::vector<OutputFile> files = filesOf(generate(analysis), folder);
    for (const OutputFile& file : files) refuseToOverwrite(file.path, Output::code);
    if (!depfilePath.empty()) files.push_back({depfilePath, dependenciesOf(files, analysis)});
    writeFiles(files);
    return agrt::exitClean;
}

} // namespace ag::cli
