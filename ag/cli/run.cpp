#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/cli/watch.hpp"
#include "ag/toolchain/installation.hpp"

#include <agrt/cli/command_line.hpp>
#include <agrt/diagnostics/render.hpp>
#include <agrt/lsp/server.hpp>

#include <utility>

namespace ag::cli {
namespace {

/// One version of the spec, as a language server.
struct Edition {
    Edition(const Analysis& analysis, const agrt::CheckerSettings& settings)
        : language(interpreterOf(analysis)), service(agrt::serviceOf(language, settings)) {}

    interpret::Interpreter language;
    agrt::lsp::Service service;
};

int serveFollowingEdits(const std::string& spec, const agrt::CheckerSettings& settings) {
    Watch watch(spec, Watch::Of::spec);
    auto current = std::make_unique<Edition>(analyseSpecFile(spec), settings);
    // What the server knows of its documents refers to this one, until it has heard of the change.
    std::unique_ptr<Edition> previous;
    agrt::lsp::Service service = current->service;
    service.study = [&](auto&&... what) { return current->service.study(std::forward<decltype(what)>(what)...); };
    service.edited = [&](const std::string& path, const agrt::Source* text) {
        if (current->service.edited) current->service.edited(path, text);
    };
    service.changedFiles = [&](bool thoroughly) {
        return current->service.changedFiles ? current->service.changedFiles(thoroughly) : std::vector<std::string>();
    };
    service.rulesChanged = [&] {
        if (!watch.changed()) return false;
        watch = Watch(spec, Watch::Of::spec);
        const Analysis analysis = analyse(agrt::Source::read(spec), {installation::specLibrary()});
        if (agrt::hasErrors(analysis.diagnostics))
            throw std::runtime_error("the spec has errors, so its last sound version stays in use:\n" +
                                     agrt::render(analysis.diagnostics));
        previous = std::exchange(current, std::make_unique<Edition>(analysis, settings));
        return true;
    };
    return agrt::lsp::serveOnStandardStreams(service);
}

} // namespace

int run(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    usage.options = {specArgument(spec)};
    // The checker's options are read before the spec is read, so that a mistake in them is reported at once.
    const agrt::CheckerSettings settings = agrt::parseCheckerOptions(std::move(usage), arguments);
    if (settings.serve) return serveFollowingEdits(spec, settings);
    return agrt::runChecker(interpreterOf(analyseSpecFile(spec)), settings);
}

} // namespace ag::cli
