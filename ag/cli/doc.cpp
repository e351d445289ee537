#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/doc/reference.hpp"

namespace ag::cli {

int writeReference(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    std::string output;
    bool withoutExamples = false;
    usage.options = {
        specArgument(spec), outputOption(output), {"--no-examples", &withoutExamples, "Leave out the tests"}};
    agrt::parseOptions(usage, arguments);
    refuseToOverwrite(output, Output::page, {spec});

    const Analysis analysis = analyseSpecFile(spec);
    const testing::Tests tests = withoutExamples ? testing::Tests{} : readTestsOf(spec);
    const doc::Examples examples =
        tests.tests.empty() ? doc::Examples() : doc::findExamples(interpreterOf(analysis), tests.tests);
    writeOutput(output, doc::referencePage(analysis, examples));
    return agrt::exitClean;
}

} // namespace ag::cli
