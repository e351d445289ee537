#include "ag/cli/commands.hpp"
#include "ag/lsp/spec_service.hpp"
#include "ag/toolchain/installation.hpp"

#include <agrt/platform/memory.hpp>

namespace ag::cli {

int lsp(agrt::Usage usage, agrt::Arguments arguments) {
    bool ignored = false;
    usage.options = {{"--stdio", &ignored, "Changes nothing; some editors add it"}};
    agrt::parseOptions(usage, arguments);
    agrt::platform::keepFreedMemory();
    return agrt::lsp::serveOnStandardStreams(ag::lsp::specService({installation::specLibrary()}));
}

} // namespace ag::cli
