#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/dump/dump.hpp"
#include "ag/grammar/dump.hpp"
#include "ag/lexer/dump.hpp"
#include "ag/toolchain/installation.hpp"

#include <agrt/cli/fixed_files.hpp>

namespace ag::cli {
namespace {

void fixSpec(const std::string& path) {
    agrt::requireFixable(path);
    const auto checkSpec = [&](const agrt::FixedFiles& fixed) {
        const std::optional<agrt::Source> source = fixed.find(path);
        const auto analysis = std::make_shared<Analysis>(
            analyse(source ? *source : agrt::Source::read(path), {installation::specLibrary()}));
        return agrt::FixedFiles::Checked{analysis->diagnostics, {path}, analysis};
    };
    agrt::printError(agrt::FixedFiles::by(checkSpec).write());
}

} // namespace

int check(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    bool schedule = false;
    bool fix = false;
    std::string stage;
    usage.options = {specArgument(spec),
                     {"--fix", &fix, "Apply each \"did you mean\" to the spec, in place, and report what is left"},
                     {"--schedule", &schedule, "Show what is computed while parsing, what waits, and why"},
                     {"--dump",
                      &stage,
                      "Show the spec as syntax, as a model, as a lexer, as a parser's plan, or as a lowered program",
                      "STAGE",
                      {"syntax", "model", "lexer", "plan", "program"}}};
    agrt::parseOptions(usage, arguments);

    if (fix) fixSpec(spec);
    const Analysis analysis = analyseSpecFile(spec);
    if (stage == "syntax") agrt::printOut(dump(analysis.composed.spec));
    if (stage == "model") agrt::printOut(dump(analysis.spec));
    if (stage == "lexer") agrt::printOut(lexer::dump(analysis.spec, analysis.automaton));
    if (stage == "plan") agrt::printOut(grammar::dump(analysis.spec, analysis.plan));
    if (stage == "program") agrt::printOut(lower::dump(programOf(analysis)));
    if (schedule) agrt::printOut(describeSchedule(analysis));
    return agrt::exitClean;
}

} // namespace ag::cli
