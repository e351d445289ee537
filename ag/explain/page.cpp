#include "ag/explain/page.hpp"

#include "ag/explain/phrasing.hpp"
#include "ag/explain/question.hpp"
#include "ag/explain/text.hpp"
#include "ag/html/page.hpp"
#include "ag/model/wording.hpp"

#include <agrt/diagnostics/render.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <unordered_map>

namespace ag::explain {
namespace {

using Json = nlohmann::json;

constexpr std::string_view pageStyle =
#include "ag/explain/page.css.inc"
    ;
constexpr std::string_view pageScript =
#include "ag/explain/page.js.inc"
    ;

/// Writes what page.js reads. Each text is a number in `texts`, since most are repeated many times.
class PageData {
public:
    explicit PageData(Derivations& derivations) : derivations_(derivations), program_(derivations.result().source()) {}

    std::string write(const std::vector<agrt::TreeNode>& nodes, std::optional<std::uint32_t> offset) && {
        const agrt::Diagnostics& diagnostics = derivations_.result().diagnostics();
        Json data{{"nodes", Json::array()}, {"names", Json::object()}, {"reports", Json::array()}};
        for (const agrt::TreeNode node : nodes) data["nodes"].push_back(nodeData(node));
        for (const agrt::Reference& reference : derivations_.result().tree().references())
            if (reference.declares)
                data["names"][std::to_string(reference.span.begin)] =
                    facts(derivations_.attributesOf(reference.symbol));
        for (const agrt::Diagnostic& diagnostic : diagnostics) data["reports"].push_back(reportData(diagnostic));
        for (int number = 0; number < derivations_.stepCount(); ++number)
            data["steps"].push_back(stepData(derivations_.step(number)));
        if (offset) data["offset"] = *offset;
        if (!offset && !diagnostics.empty()) data["report"] = 0;
        if (const agrt::Diagnostic* const there = offset ? diagnosticAt(diagnostics, *offset) : nullptr)
            data["report"] = there - diagnostics.data();
        data["texts"] = texts_;
        return data.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

private:
    std::size_t text(const std::string& text) {
        const auto [entry, isNew] = numbers_.try_emplace(text, texts_.size());
        if (isNew) texts_.push_back(text);
        return entry->second;
    }

    Json facts(const std::vector<Fact>& facts) {
        Json list = Json::array();
        for (const Fact& fact : facts) {
            Json& row = list.emplace_back(Json::array(
                {text(fact.label), text(fact.value.value_or("")), fact.step, text(describeSubject(program_, fact))}));
            if (fact.subject) row.push_back(Json::array({fact.subject->begin, fact.subject->end}));
        }
        return list;
    }

    Json nodeData(agrt::TreeNode node) {
        const auto parent = node.parent();
        return Json::array({node.id(), parent ? parent->id() : 0, node.span().begin, node.span().end,
                            text(std::string(node.nonterminal())), text(oneLine(node.production().symbols)),
                            text(shortened(node.text(), longestPhrase)), facts(derivations_.outputsOf(node)),
                            facts(derivations_.inputsOf(node)), facts(derivations_.checksOf(node))});
    }

    Json stepData(const Step& step) {
        Json failures = Json::array();
        for (const std::string& failure : step.failures) failures.push_back(text(failure));
        return Json::array({text(step.heading), text(step.place), text(step.rule), std::move(failures),
                            facts(step.reads), step.omittedReads});
    }

    Json reportData(const agrt::Diagnostic& diagnostic) {
        const agrt::Span span =
            diagnostic.where.source->name() == program_.name() ? diagnostic.where.span : agrt::Span{};
        const auto [line, column] = program_.position(span.begin);
        const auto cause = derivations_.causeOf(diagnostic);
        const auto node = derivations_.result().tree().reporter(span, diagnostic.message);
        return {{"title", fmt::format("{}:{}: {}: {} [{}]", line, column, agrt::severityName(diagnostic.severity),
                                      diagnostic.message, diagnostic.code)},
                {"span", Json::array({span.begin, span.end})},
                {"node", node ? node->id() : 0},
                {"causes", facts(cause ? std::vector{*cause} : std::vector<Fact>())}};
    }

    Derivations& derivations_;
    const agrt::Source& program_;
    std::vector<std::string> texts_;
    std::unordered_map<std::string, std::size_t> numbers_;
};

/// Parents come before their children.
std::vector<agrt::TreeNode> allNodes(agrt::Tree tree) {
    std::vector<agrt::TreeNode> nodes;
    if (const auto root = tree.root()) nodes.push_back(*root);
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (const agrt::TreeNode child : nodes[i].children()) nodes.push_back(child);
    return nodes;
}

/// Each token, and each gap between two, is an element that knows its bytes. A token also knows its node.
std::string programMarkup(const agrt::Language& language, const agrt::Source& program,
                          const std::vector<agrt::TreeNode>& nodes) {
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
    for (const auto& [begin, owned] : tokens) {
        const auto& [token, node] = owned;
        add(begin, R"(class="faint")");
        add(token.span.end, fmt::format(R"(data-node="{}"{})", node,
                                        language.tokens[token.kind].isLiteral ? R"( class="keyword")" : ""));
    }
    add(static_cast<std::uint32_t>(program.text().size()), R"(class="faint")");
    return markup;
}

} // namespace

std::string explanationPage(Derivations& derivations, const agrt::Language& language,
                            std::optional<std::uint32_t> offset) {
    const agrt::Source& program = derivations.result().source();
    const auto nodes = allNodes(derivations.result().tree());
    std::string body =
        fmt::format(R"(<header><h1>{} <span class="faint">as {}</span></h1><ul id="reports"></ul></header>
<section id="program-pane"><h2>Program</h2>
<div><pre id="lines" class="faint"></pre><pre id="program">{}</pre></div></section>
<section id="tree-pane"><h2>Tree</h2><ul id="tree"></ul></section>
<section id="answer-pane"><h2>Derivation</h2><div id="answer" aria-live="polite"></div></section>
{})",
                    html::escape(program.name()), html::escape(language.name), programMarkup(language, program, nodes),
                    html::dataElement("data", PageData(derivations).write(nodes, offset)));
    return html::render({program.name(), pageStyle, std::move(body), pageScript});
}

} // namespace ag::explain
