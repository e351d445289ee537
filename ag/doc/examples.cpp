#include "ag/doc/examples.hpp"

#include "ag/model/sort.hpp"
#include "ag/testing/run.hpp"

#include <algorithm>
#include <set>

namespace ag::doc {
namespace {

/// An example, and the alternatives that it might illustrate.
struct Candidate {
    Example example;
    std::set<int> used;
    std::optional<int> aim;
};

std::set<int> productionsIn(agrt::Tree tree, agrt::Span own) {
    std::set<int> productions;
    std::vector<agrt::TreeNode> waiting;
    if (const auto root = tree.root()) waiting.push_back(*root);
    while (!waiting.empty()) {
        const agrt::TreeNode node = waiting.back();
        waiting.pop_back();
        if (own.covers(node.span())) productions.insert(node.productionIndex());
        for (const agrt::TreeNode child : node.children()) waiting.push_back(child);
    }
    return productions;
}

Candidate examine(const agrt::Language& language, const testing::Test& test) {
    agrt::CheckOptions options = testing::checkOptionsOf(test);
    options.tree = true;
    const agrt::Result result = testing::checkProgram(language, test, options);
    Candidate candidate{{&test, result.ok(), {}}, productionsIn(result.tree(), test.program.own), std::nullopt};
    for (const agrt::Diagnostic& diagnostic : result.diagnostics()) {
        candidate.example.outcomes.push_back(diagnostic.message);
        const auto reporter = result.tree().reporter(diagnostic.where.span, diagnostic.message);
        if (!candidate.aim) candidate.aim = reporter ? reporter->productionIndex() : absent;
    }
    for (const testing::Expectation& expectation : test.expectations) {
        const syntax::Expectation& written = expectation.written;
        if (written.form != syntax::Expectation::Form::attribute) continue;
        candidate.example.outcomes.push_back(written.name.text + " = " + written.text.value_or(syntax::Word{}).text);
        const auto node = result.tree().nodeAt(expectation.span.value_or(test.program.own));
        if (!candidate.aim && node) candidate.aim = node->productionIndex();
    }
    return candidate;
}

/// An example shows one text.
bool loadsOthers(const agrt::Language& language, const testing::Test& test) {
    return !test.files.empty() &&
           testing::checkProgram(language, test, testing::checkOptionsOf(test)).files().size() > 1;
}

} // namespace

Examples findExamples(const agrt::Language& language, const std::vector<testing::Test>& tests) {
    std::vector<Candidate> candidates;
    std::map<int, int> uses;
    for (const testing::Test& test : tests) {
        if (!test.file.empty() || loadsOthers(language, test) || test.changedAt ||
            !testing::runTest(test, language).passed())
            continue;
        for (const int production : candidates.emplace_back(examine(language, test)).used) ++uses[production];
    }
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& each) { return each.example.test->program.own.size(); });
    Examples examples;
    for (const auto& [example, used, aim] : candidates) {
        const auto rarest = std::ranges::min_element(used, {}, [&](int production) { return uses[production]; });
        examples[aim.value_or(rarest != used.end() ? *rarest : absent)].push_back(example);
    }
    return examples;
}

} // namespace ag::doc
