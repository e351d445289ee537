#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/toolchain/compiler.hpp"

namespace ag::cli {

int build(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    std::string program;
    usage.options = {specArgument(spec),
                     {.names = "-o,--output",
                      .target = &program,
                      .help = "The program to write",
                      .value = "PROGRAM",
                      .required = true}};
    agrt::parseOptions(usage, arguments);
    refuseToOverwrite(program, Output::program, {spec});

    buildChecker(generate(analyseSpecFile(spec)), program);
    return agrt::exitClean;
}

} // namespace ag::cli
