#include "ag/explain/page.hpp"

#include "ag/explain/lists.hpp"
#include "ag/explain/text.hpp"
#include "ag/html/page.hpp"
#include "ag/model/wording.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>
#include <unordered_map>

namespace ag::explain {
namespace {

using Json = nlohmann::json;

constexpr std::string_view pageStyle =
#include "ag/explain/page.css.inc"
    ;
constexpr std::string_view pageScript =
#include "ag/explain/page_data.js.inc"
// These use the data.
#include "ag/explain/page_derivation.js.inc"
#include "ag/explain/page_program.js.inc"
#include "ag/explain/page_tree.js.inc"
// This starts the page.
#include "ag/explain/page.js.inc"
    ;

bool isIn(const agrt::Source& program, const agrt::Location& where) { return where.source->name() == program.name(); }

/// Writes what page_data.js reads. Each text is a number in `texts`, since most are repeated many times.
class PageData {
public:
    explicit PageData(Derivations& derivations) : derivations_(derivations), program_(derivations.result().source()) {}

    std::string write(const std::vector<agrt::TreeNode>& nodes, std::optional<std::uint32_t> offset) && {
        const agrt::Diagnostics& diagnostics = derivations_.result().diagnostics();
        Json data{{"nodes", Json::array()}, {"names", Json::object()}, {"reports", Json::array()}};
        for (const agrt::Diagnostic& diagnostic : diagnostics) data["reports"].push_back(reportData(diagnostic));
        const auto links = linksOfLists(nodes);
        for (const agrt::TreeNode node : nodes) data["nodes"].push_back(nodeData(node, links.contains(node.id())));
        for (const agrt::Reference& reference : derivations_.result().tree().references())
            if (reference.declares)
                data["names"][std::to_string(reference.span.begin)] =
                    facts(derivations_.attributesOf(reference.symbol));
        for (int number = 0; number < derivations_.stepCount(); ++number)
            data["steps"].push_back(stepData(derivations_.step(number)));
        if (offset) data["offset"] = *offset;
        data["familySizes"] = derivations_.history().familySizes();
        data["maxReads"] = maxReads;
        data["texts"] = texts_;
        return data.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

private:
    std::size_t text(const std::string& text) {
        const auto [entry, isNew] = numbers_.try_emplace(text, texts_.size());
        if (isNew) texts_.push_back(text);
        return entry->second;
    }

    /// The number of a text or, if it has type variables, its pieces.
    Json value(const ValueText& value) {
        if (value.variables.empty()) return text(value.text);
        Json pieces = Json::array();
        for (const auto& piece : value.pieces())
            if (const auto* const variable = std::get_if<TypeVariable>(&piece))
                pieces.push_back(Json::array({variable->family, variable->number}));
            else
                pieces.push_back(text(std::get<std::string>(piece)));
        return pieces;
    }

    Json facts(const std::vector<Fact>& facts) {
        Json list = Json::array();
        for (const Fact& fact : facts) {
            Json& row = list.emplace_back(Json::array({text(fact.label), value(fact.value.value_or(ValueText{})),
                                                       fact.step, text(describeSubject(derivations_.result(), fact))}));
            if (fact.subject && fact.subject->end <= program_.text().size())
                row.push_back(Json::array({fact.subject->begin, fact.subject->end}));
        }
        return list;
    }

    Json nodeData(agrt::TreeNode node, bool isLink) {
        const auto parent = node.parent();
        return Json::array({node.id(), parent ? parent->id() : 0, node.span().begin, node.span().end,
                            text(std::string(node.nonterminal())), text(oneLine(node.production().symbols)),
                            text(shortened(node.text(), maxPhraseLength)), facts(derivations_.outputsOf(node)),
                            facts(derivations_.inputsOf(node)), facts(derivations_.checksOf(node)), isLink ? 1 : 0,
                            derivations_.history().familyAt(node.span().begin)});
    }

    Json stepData(Step step) {
        Json failures = Json::array();
        for (const std::string& failure : step.failures) failures.push_back(text(failure));
        const std::size_t count = step.reads.size();
        if (count > maxReads && (foldedReads_ += count - maxReads) > maxFoldedReads) {
            const auto isSpare = [&](const Fact& read) {
                return !read.subject || !faults_.contains(read.subject->begin);
            };
            step.reads.erase(std::remove_if(step.reads.begin() + maxReads, step.reads.end(), isSpare),
                             step.reads.end());
        }
        return Json::array({text(step.heading), text(step.place), text(step.rule), std::move(failures),
                            facts(step.reads), count - step.reads.size()});
    }

    /// What is not in the program has its place in words, and no span.
    Json remark(const agrt::Location& where, std::string_view kind, std::string_view message) {
        const bool isOwn = isIn(program_, where);
        const auto [line, column] = where.source->position(where.span.begin);
        Json data{{"title", agrt::printable(fmt::format("{}{}:{}: {}: {}", isOwn ? "" : where.source->name() + ':',
                                                        line, column, kind, message))}};
        if (isOwn) data["span"] = Json::array({where.span.begin, where.span.end});
        return data;
    }

    Json reportData(const agrt::Diagnostic& diagnostic) {
        const std::string_view severity = agrt::severityName(diagnostic.severity);
        Json data = remark(diagnostic.where, severity, fmt::format("{} [{}]", diagnostic.message, diagnostic.code));
        const agrt::Tree tree = derivations_.result().tree();
        auto node = isIn(program_, diagnostic.where) ? tree.nodeAt(diagnostic.where.span) : std::nullopt;
        if (!node) node = tree.root();
        data["severity"] = severity;
        data["node"] = node ? node->id() : 0;
        data["causes"] = facts(derivations_.causesOf(diagnostic));
        data["notes"] = Json::array();
        for (const agrt::Note& note : diagnostic.notes)
            data["notes"].push_back(remark(note.where, "note", note.message));
        faults_.insert(diagnostic.where.span.begin);
        return data;
    }

    Derivations& derivations_;
    const agrt::Source& program_;
    std::vector<std::string> texts_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::set<std::uint32_t> faults_; ///< Where the diagnostics start.
    std::size_t foldedReads_ = 0;
};

/// Each token, and each gap between two, is an element that knows its bytes. A token also knows its node.
std::string programMarkup(const agrt::Language& language, const agrt::Result& result,
                          const std::vector<agrt::TreeNode>& nodes) {
    const agrt::Source& program = result.source();
    std::set<std::uint32_t> cuts; // So that a diagnostic underlines no more of a gap than it is about.
    for (const agrt::Diagnostic& diagnostic : result.diagnostics())
        if (isIn(program, diagnostic.where)) cuts.insert({diagnostic.where.span.begin, diagnostic.where.span.end});
    std::map<std::uint32_t, std::pair<agrt::Lexeme, std::uint32_t>> tokens;
    for (const agrt::TreeNode node : nodes)
        for (const agrt::Lexeme& token : node.tokens())
            if (token.span.size() > 0) tokens.try_emplace(token.span.begin, token, node.id());
    std::string markup;
    std::uint32_t next = 0;
    const auto add = [&](std::uint32_t end, std::string_view attributes) {
        if (end <= next) return;
        markup += fmt::format(R"(<span data-begin="{}" data-end="{}" {}>{}</span>)", next, end, attributes,
                              html::escape(program.text({next, end})));
        next = end;
    };
    const auto addGap = [&](std::uint32_t end) {
        for (auto cut = cuts.upper_bound(next); cut != cuts.end() && *cut < end; ++cut) add(*cut, R"(class="faint")");
        add(end, R"(class="faint")");
    };
    for (const auto& [begin, owned] : tokens) {
        const auto& [token, node] = owned;
        addGap(begin);
        add(token.span.end, fmt::format(R"(data-node="{}"{})", node,
                                        language.tokens[token.kind].isLiteral ? R"( class="keyword")" : ""));
    }
    addGap(static_cast<std::uint32_t>(program.text().size()));
    return markup;
}

} // namespace

std::string explanationPage(Derivations& derivations, const agrt::Language& language,
                            std::optional<std::uint32_t> offset) {
    const agrt::Source& program = derivations.result().source();
    auto nodes = allNodes(derivations.result().tree());
    std::erase_if(nodes, [&](agrt::TreeNode node) { return node.span().end > program.text().size(); });
    std::string body = fmt::format(R"(<header><h1>{} <span class="faint">as {}</span></h1>
<div id="steps"><span id="count"></span><button id="previous">Previous</button><button id="next">Next</button></div>
<button id="switch">Tree</button><ul id="reports"></ul></header>
<section id="program-pane"><h2>Program <span class="keys">arrow keys choose, Enter goes to the derivation</span></h2>
<div id="listing" tabindex="0" role="application" aria-label="Program"><pre id="lines" class="faint"></pre><pre id="program">
{}</pre></div></section>
<section id="answer-pane"><h2>Derivation <span class="keys">Escape goes back</span></h2>
<div id="answer" tabindex="-1" aria-live="polite"></div></section>
<section id="tree-pane"><h2>Tree <span class="keys">arrow keys choose and fold</span></h2>
<div id="tree" tabindex="0" role="tree" aria-label="Tree"></div></section>
{})",
                                   html::escape(program.name()), html::escape(language.name),
                                   programMarkup(language, derivations.result(), nodes),
                                   html::dataElement("data", PageData(derivations).write(nodes, offset)));
    return html::render({program.name(), pageStyle, std::move(body), pageScript});
}

} // namespace ag::explain
