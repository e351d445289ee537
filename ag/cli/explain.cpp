#include "ag/cli/commands.hpp"
#include "ag/cli/output.hpp"
#include "ag/cli/spec_file.hpp"
#include "ag/explain/page.hpp"
#include "ag/explain/question.hpp"
#include "ag/explain/text.hpp"
#include "ag/interpret/instruments.hpp"

#include <agrt/cli/command_line.hpp>
#include <agrt/diagnostics/render.hpp>
#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace ag::cli {
namespace {

struct Question {
    std::string spec, place, attribute, output;
    unsigned steps = explain::defaultSteps;
    bool html = false;
    agrt::CheckerSettings checker{};
};

Question parseQuestion(agrt::Usage usage, agrt::Arguments arguments) {
    Question question;
    usage.options = {
        specArgument(question.spec),
        {.names = "PLACE", .target = &question.place, .help = "FILE:LINE:COLUMN; FILE for --html", .required = true},
        {"FILE", &question.checker.files, "The other files of the program"},
        {"--attribute", &question.attribute, "Explain this attribute instead of the error or the type", "NAME"},
        {"--steps", &question.steps, "Show at most so many rules", "N"},
        {"--html", &question.html, "Write a page on which any phrase can be clicked"},
        outputOption(question.output),
    };
    std::ranges::move(agrt::programOptions(question.checker), std::back_inserter(usage.options));
    agrt::parseOptions(usage, arguments);
    if (question.html && question.checker.together)
        throw std::runtime_error("a page shows one file, so --html does not go with --together");
    if (question.steps == 0 || question.steps > explain::maxSteps)
        throw std::runtime_error(fmt::format("--steps takes 1 to {}", explain::maxSteps));
    return question;
}

void requireAttribute(const Spec& spec, const std::string& name) {
    if (name.empty() || std::ranges::count(spec.attributes, name, &Attribute::name) > 0 ||
        std::ranges::count(spec.entryAttributes, name, &EntryAttribute::name) > 0)
        return;
    agrt::Spelling spelling(name);
    for (const Attribute& attribute : spec.attributes) spelling.consider(attribute.name);
    for (const EntryAttribute& attribute : spec.entryAttributes) spelling.consider(attribute.name);
    throw std::runtime_error(fmt::format("the spec has no attribute '{}'{}", name, spelling.suggestion()));
}

void warnOfExterns(const agrt::Language& language) {
    for (const agrt::ExternInfo& function : language.externs)
        agrt::printError(fmt::format("agc: warning: only an embedding program can supply the extern function '{}', so "
                                     "here each call of it is an error and gives ?\n",
                                     function.name));
}

std::string answerTo(const Question& question, explain::Derivations& derivations, std::uint32_t own) {
    const agrt::Result& result = derivations.result();
    const std::uint32_t offset = result.offsetOf(result.source().name()) + own;
    if (const auto* diagnostic = explain::diagnosticAt(result, own);
        diagnostic != nullptr && question.attribute.empty()) {
        const auto causes = derivations.causesOf(*diagnostic);
        return agrt::render(*diagnostic) + '\n' +
               (causes.empty()
                    ? "No rule of the spec is behind this.\n"
                    : derivationText(derivations, causes, derivations.inTree(diagnostic->where), question.steps));
    }
    if (const auto facts = factsAt(derivations, offset, question.attribute); !facts.empty())
        return derivationText(derivations, facts, {offset, offset}, question.steps);
    if (!result.tree().root()) return agrt::render(result.diagnostics()) + "\nThe program could not be parsed.\n";
    return fmt::format("Nothing at this place has {}.\n",
                       question.attribute.empty() ? "an attribute" : "the attribute '" + question.attribute + "'");
}

agrt::Result checkWithOthers(const agrt::Language& language, const agrt::Source& program,
                             const agrt::CheckerSettings& settings) {
    agrt::CheckOptions options = agrt::checkOptionsFor(language, settings);
    options.tree = true;
    options.jobs = 1;
    if (!options.loader) return agrt::check(language, program, options);
    std::vector sources{program};
    for (const std::string& name : settings.files) sources.push_back(agrt::Source::read(name));
    return agrt::checkSources(language, sources, options);
}

} // namespace

int explainPlace(agrt::Usage usage, agrt::Arguments arguments) {
    const Question question = parseQuestion(std::move(usage), arguments);
    const auto [file, at] = explain::parsePosition(question.place);
    if (!at && !question.html) throw std::runtime_error("'" + file + "' is not of the form FILE:LINE:COLUMN");
    refuseToOverwrite(question.output, question.html ? Output::page : Output::explanation, {question.spec, file});
    const agrt::Source program = agrt::Source::read(file);
    const auto offset = at ? std::optional(explain::offsetOf(program, *at)) : std::nullopt;
    if (question.html && program.text().size() > explain::maxPageProgram)
        throw std::runtime_error(
            fmt::format("a page takes a program of at most {} KiB; leave out --html", explain::maxPageProgram / 1024));

    Analysis analysis = analyseSpecFile(question.spec);
    requireAttribute(analysis.spec, question.attribute);
    const explain::Watches watches = explain::watchRules(analysis.spec);
    reschedule(analysis);
    explain::TypeHistory history;
    interpret::Experiment experiment{.onStart = [&](agrt::Check& check) { history.follow(check); }};
    const interpret::Interpreter language = interpreterOf(analysis).with(experiment);
    warnOfExterns(language);
    explain::Derivations derivations(analysis.spec, watches, history,
                                     checkWithOthers(language, program, question.checker));
    writeOutput(question.output, question.html ? explanationPage(derivations, language, offset)
                                               : answerTo(question, derivations, offset.value_or(0)));
    return derivations.result().ok() ? agrt::exitClean : agrt::exitErrors;
}

} // namespace ag::cli
