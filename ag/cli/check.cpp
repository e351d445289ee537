#include "ag/cli/commands.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/dump/dump.hpp"
#include "ag/grammar/dump.hpp"
#include "ag/lexer/dump.hpp"

namespace ag::cli {

int check(agrt::Usage usage, agrt::Arguments arguments) {
    std::string spec;
    bool schedule = false;
    std::string stage;
    usage.options = {specArgument(spec),
                     {"--schedule", &schedule, "Show what is computed while parsing, what waits, and why"},
                     {"--dump",
                      &stage,
                      "Show the spec as syntax, as a model, as a lexer, as a parser's plan, or as a lowered program",
                      "STAGE",
                      {"syntax", "model", "lexer", "plan", "program"}}};
    agrt::parseOptions(usage, arguments);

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
