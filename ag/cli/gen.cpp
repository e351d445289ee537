#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/emit/emit.hpp"
#include "ag/toolchain/generated_files.hpp"
#include "ag/toolchain/installation.hpp"
#include <agrt/text/depfile.hpp>
#include <agrt/text/file_bytes.hpp>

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

bool isUpToDate(const OutputFile& file) {
    std::error_code missing;
    return file_size(file.path, missing) == file.text.size() && agrt::FileBytes::read(file.path).view() == file.text;
}

} // namespace

int gen(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    std::string folder;
    std::string depfilePath;
    bool stamped = false;
    usage.options = {specArgument(spec),
                     {.names = "-o,--output",
                      .target = &folder,
                      .help = "Where to write x.hpp, x_views.hpp, x.cpp and x_main.cpp for x.ag",
                      .value = "DIR",
                      .required = true},
                     {"--depfile", &depfilePath, "Also list what they depend on, for Make or Ninja", "FILE"},
                     {"--stamp", &stamped,
                      "Write x.stamp as the depfile's target, and leave alone each file whose text is the same"}};
    agrt::parseOptions(usage, arguments);
    if (spec == "-") throw std::runtime_error("the output is named after the spec, so the spec must be a file");
    refuseToOverwrite(depfilePath, Output::depfile, {spec});

    const Analysis analysis = analyseSpecFile(spec);
    const Generated generated = generate(analysis);
    const std::filesystem::path base = std::filesystem::path(folder) / generated.stem;
    const OutputFile stamp{base.string() + ".stamp", emit::bannerOf(analysis.spec.name)};
    std::vector<OutputFile> files = filesOf(generated, folder);
    // The views are no target, since Ninja refuses one that its rule does not name, and not every user needs them.
    const std::vector<OutputFile> targets = stamped ? std::vector{stamp} : files;
    files.push_back({base.string() + "_views.hpp", generated.views});
    if (stamped) files.push_back(stamp);
    std::vector<std::filesystem::path> paths{depfilePath};
    for (const OutputFile& file : files) refuseToOverwrite(paths.emplace_back(file.path), Output::code);
    requireDistinct(paths);

    // Without a stamp, a file that stayed older than the spec would have Make run this again for ever.
    if (stamped)
        std::erase_if(files, [&](const OutputFile& file) { return file.path != stamp.path && isUpToDate(file); });
    // The stamp stays last, so that it is not there unless all the others are.
    if (!depfilePath.empty()) files.insert(files.begin(), {depfilePath, dependenciesOf(targets, analysis)});
    writeFiles(files);
    return agrt::exitClean;
}

} // namespace ag::cli
