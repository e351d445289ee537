#include "tests/ag/grammar/planned.hpp"

#include "ag/grammar/dump.hpp"
#include "ag/grammar/simulation.hpp"
#include "ag/grammar/usefulness.hpp"
#include "ag/lower/unproved_grammar.hpp"
#include "ag/parse/parse.hpp"
#include "ag/resolve/resolve.hpp"
#include "tests/ag/parsers/general_parser.hpp"

#include <agrt/recovery/parse_search.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace ag::grammar {
namespace {

agrt::Source sourceOf(const std::string& grammar) {
    return {"test.ag", "language test; token id \"a name\" = /[a-z]+/; token num = /[0-9]+/;\n" + grammar};
}

} // namespace

bool Planned::hasNoUselessPart(const std::string& grammar) {
    const agrt::Source source = sourceOf(grammar);
    agrt::Diagnostics diagnostics;
    Spec spec = resolve(parseSpec(source, diagnostics), diagnostics).spec;
    if (agrt::hasErrors(diagnostics)) return false;
    spec.source = &source;
    diagnostics.clear();
    checkUsefulness(spec, ShortestSentences(spec), diagnostics);
    return diagnostics.empty();
}

Planned::Planned(const std::string& grammar, int sharable) : source_(sourceOf(grammar)) {
    const syntax::Spec written = parseSpec(source_, diagnostics_);
    spec_ = resolve(written, diagnostics_).spec;
    spec_.source = &source_;
    std::erase_if(diagnostics_, [](const auto& each) { return each.severity == agrt::Severity::warning; });
    if (diagnostics_.empty()) plan_ = planParser(spec_, std::vector(spec_.productions.size(), sharable), diagnostics_);
}

std::string Planned::diagnostics() const {
    std::string text;
    for (const agrt::Diagnostic& each : diagnostics_) {
        text += fmt::format("<{}> {}\n", each.where.text(), each.message);
        for (const agrt::Note& note : each.notes) text += fmt::format("  <{}> {}\n", note.where.text(), note.message);
    }
    return text;
}

std::string Planned::routines() const {
    std::string text = diagnostics();
    for (const Routine& routine : plan_.routines)
        text += fmt::format("{}: {}{}\n", routine.name, show(routine.start),
                            routine.tails ? " " + show(*routine.tails) : "");
    return text;
}

std::string Planned::show(const Parser& parser) const {
    std::vector<std::string> parts;
    for (const Parser& part : parser.parts) parts.push_back(show(part));
    for (int token : parser.tokens) parts.push_back(spec_.tokens[token].name);
    using enum Parser::Form;
    switch (parser.form) {
    case tokens: return fmt::to_string(fmt::join(parts, "/"));
    case call: return plan_.routines[parser.index].name + (parser.level == 0 ? "" : fmt::format("^{}", parser.level));
    case left: return "left";
    case sequence: return fmt::to_string(fmt::join(parts, " "));
    case choice: return fmt::format("({})", fmt::join(parts, " | "));
    case star: return fmt::format("({})*", fmt::join(parts, " | "));
    case plus: return fmt::format("({})+", fmt::join(parts, " % "));
    case frame: return "{" + parts.front() + "}";
    case item: return fmt::format(".{}", parser.index);
    default: return fmt::format("#{}", parser.production);
    }
}

std::vector<int> Planned::tokens(const std::string& sentence) const {
    std::vector<int> result;
    std::istringstream words(sentence);
    for (std::string word; words >> word;)
        result.push_back(int(std::ranges::find(spec_.tokens, word, &Token::name) - spec_.tokens.begin()));
    return result;
}

bool Planned::accepts(const std::string& sentence) const {
    const Sentence input = tokens(sentence);
    return Simulation(spec_, plan_, input).routine(0, 0) == std::ssize(input);
}

std::string Planned::disagreement(int sentenceCount, bool maySearch) const {
    const GeneralParser general(spec_);
    const auto parses = [&](const Sentence& input) {
        return Simulation(spec_, plan_, input).routine(0, 0) == std::ssize(input);
    };
    lower::Tables tables;
    const agrt::UnprovedGrammar* const unproved = lower::lowerUnprovedGrammar(tables, spec_, plan_);
    const auto isFound = [&](const Sentence& input) {
        std::vector<agrt::Lexeme> lexemes(input.size() + 1);
        for (std::size_t at = 0; at < input.size(); ++at) lexemes[at].kind = agrt::TokenKind(input[at]);
        return maySearch && unproved != nullptr &&
               agrt::searchForParse(*unproved, 0, lexemes, agrt::StackGuard(agrt::mebibyte * 4));
    };
    std::mt19937 random(1);
    for (int count = 0; count < sentenceCount; ++count) {
        Sentence sentence = general.randomSentence(random);
        if (!parses(sentence) && !isFound(sentence)) return "loses " + grammar::show(spec_, sentence);
        if (sentence.empty() || count % 8 != 0) continue;
        sentence.erase(sentence.begin() + std::ptrdiff_t(random() % sentence.size()));
        if ((parses(sentence) || isFound(sentence)) == general.firstError(sentence).has_value())
            return "differs on " + grammar::show(spec_, sentence);
    }
    return "";
}

std::string Planned::dump() const { return grammar::dump(spec_, plan_); }

std::string Planned::verdict(int routine, const std::string& sentence) const {
    Sentence input = tokens(sentence);
    input.push_back(0);
    Verdict verdict{Verdict::Kind::deeper, 0};
    int count = 0;
    while (verdict.kind == Verdict::Kind::deeper)
        verdict = topDecision(routine).states[verdict.index][input.at(count++)];
    if (verdict.kind == Verdict::Kind::fail) return "fail";
    if (verdict.kind == Verdict::Kind::branch) return fmt::format("branch {} after {}", verdict.index, count);
    return fmt::format("trial of {} after {}", fmt::join(topDecision(routine).trials[verdict.index], " "), count);
}

bool Planned::needsOneTokenOnly() const {
    return diagnostics_.empty() && std::ranges::all_of(plan_.decisions, [](const Decision& decision) {
               return decision.states.size() == 1 && decision.trials.empty();
           });
}

} // namespace ag::grammar
