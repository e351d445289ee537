#include "ag/doc/reference.hpp"

#include "ag/doc/declarations.hpp"
#include "ag/doc/inference.hpp"
#include "ag/doc/surroundings.hpp"
#include "ag/html/page.hpp"
#include "ag/model/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace ag::doc {
namespace {

constexpr std::string_view referenceStyle =
#include "ag/doc/reference.css.inc"
    ;

/// The rest are folded away, so that the rules stay in view and a printed page stays short.
constexpr std::size_t openExamples = 4;

constexpr std::string_view howToRead =
    "<p>A rule holds if all the premises over its line do. Under the line are the phrase, after a colon its type, and "
    "then what else it defines. The sign ≔ defines, and = compares. A phrase that no rule fits is an error. Premises "
    "that only ask a part to be right "
    "are left out, and so are defaults. The examples are the spec's tests.</p>\n";

/// The `//` lines that a spec starts with.
std::string openingComment(std::string_view text) {
    std::string comment;
    while (text.starts_with("//")) {
        const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
        comment += text.substr(2, end - 2);
        text.remove_prefix(end);
    }
    return comment;
}

std::string markedProgram(const testing::Program& program) {
    std::string markup;
    std::uint32_t next = program.own.begin;
    const auto upTo = [&](std::uint32_t end) {
        const std::uint32_t begin = std::exchange(next, std::clamp(end, next, program.own.end));
        return html::escape(std::string_view(program.text).substr(begin, next - begin));
    };
    for (const agrt::Span mark : program.marks) {
        markup += upTo(mark.begin);
        if (mark.end > next) markup += html::element("mark", "", upTo(mark.end));
    }
    return markup + upTo(program.own.end);
}

std::string exampleMarkup(const Example& example, Surroundings& surroundings) {
    const std::string& name = example.test->name;
    std::string outcomes;
    for (const std::string& outcome : example.outcomes) outcomes += html::element("div", "", html::escape(outcome));
    if (const std::string links = surroundings.linksFor(*example.test); !links.empty())
        outcomes += html::element("div", "given faint", links);
    return html::element(
               "li", example.accepted ? "accepted" : "rejected",
               html::element("pre", "", markedProgram(example.test->program)) +
                   html::element("div", "outcome", html::element("div", "faint", html::escape(name)) + outcomes)) +
           '\n';
}

std::string examplesMarkup(const Examples& all, int production, Surroundings& surroundings) {
    if (!all.contains(production)) return "";
    std::vector<Example> examples = all.at(production);
    // One that is accepted comes first, if there is any.
    if (const auto good = std::ranges::find(examples, true, &Example::accepted); good != examples.end())
        std::rotate(examples.begin(), good, good + 1);
    std::array<std::string, 2> lists;
    for (std::size_t i = 0; i < examples.size(); ++i)
        lists.at(i < openExamples ? 0 : 1) += exampleMarkup(examples[i], surroundings);
    const std::string open = html::element("ul", "examples", lists[0]);
    if (lists[1].empty()) return open;
    return fmt::format("{}<details><summary>{} more</summary>{}</details>\n", open, examples.size() - openExamples,
                       html::element("ul", "examples", lists[1]));
}

std::string ruleMarkup(const InferenceRule& rule) {
    const auto line = [](std::string_view style, const std::vector<std::string>& formulas) {
        std::string markup;
        for (const std::string& each : formulas) markup += html::element("span", "", each);
        return html::element("div", style, markup);
    };
    return html::element("div", "rule",
                         line("premises", rule.premises) + html::element("div", "judgement", rule.judgement) +
                             line("results", rule.results)) +
           '\n';
}

std::string describeRules(const Analysis& analysis, const Vocabulary& vocabulary, const Examples& examples,
                          Surroundings& surroundings) {
    const Spec& spec = analysis.spec;
    std::string markup(howToRead);
    for (const syntax::Nonterminal& written : analysis.composed.spec.nonterminals) {
        const std::string& name = written.name.text;
        markup += fmt::format("<h3 id=\"rules-{}\">{} <span class=\"faint\">{}</span></h3>\n", name, symbolName(name),
                              html::escape(written.description.text));
        if (!written.comment.empty()) markup += html::element("p", "", prose(written.comment));
        for (const syntax::Alternative& alternative : written.alternatives) {
            const auto production = std::ranges::find(spec.productions, alternative.where, &Production::where);
            std::string rules;
            for (const InferenceRule& rule : inferenceRules(spec, *production, alternative, vocabulary))
                rules += ruleMarkup(rule);
            markup += fmt::format(
                "<article id=\"{0}\"><div class=\"together\"><h4><a href=\"#{0}\">{1}</a> <span "
                "class=\"faint\">{2}</span></h4><p>{3}</p>{4}</div>{5}</article>\n",
                anchorOf(written, alternative), alternative.label.text.empty() ? name : nameOf(spec, *production),
                html::escape(placeOf(alternative.where)), prose(alternative.comment),
                html::element("div", "rules", rules),
                examplesMarkup(examples, static_cast<int>(production - spec.productions.begin()), surroundings));
        }
    }
    return markup;
}

} // namespace

std::string referencePage(const Analysis& analysis, const Examples& examples) {
    const syntax::Spec& written = analysis.composed.spec;
    Vocabulary vocabulary;
    for (const syntax::Type& type : written.types) vocabulary.types.insert(type.name.text);
    for (const syntax::Function& function : written.functions) vocabulary.functions.insert(function.name.text);
    for (const syntax::Nonterminal& each : written.nonterminals) vocabulary.nonterminals.insert(each.name.text);

    Surroundings surroundings;
    const std::vector<std::pair<std::string_view, std::string>> sections{
        {"Tokens", describeTokens(written, analysis.spec)},
        {"Grammar", describeGrammar(written, vocabulary) + examplesMarkup(examples, absent, surroundings)},
        {"Types", describeTypes(written)},
        {"Attributes", describeAttributes(written)},
        {"Names", describeNames(written, vocabulary)},
        {"Rules", describeRules(analysis, vocabulary, examples, surroundings)},
        {"Functions", describeFunctions(written, vocabulary)},
        {"Surroundings", surroundings.markup()},
    };
    std::string links;
    std::string body;
    for (const auto& [heading, content] : sections) {
        if (content.empty()) continue;
        links += fmt::format("<a href=\"#{0}\">{0}</a>\n", heading);
        body += fmt::format("<section id=\"{0}\"><h2>{0}</h2>\n{1}</section>\n", heading, content);
    }
    const std::string title = "The language " + analysis.spec.name;
    return html::render({title, referenceStyle,
                         fmt::format("<h1>{}</h1>\n<p>{}</p>\n<nav>{}</nav>\n{}", html::escape(title),
                                     prose(openingComment(analysis.spec.source->text())), links, body)});
}

} // namespace ag::doc
