#include "fuzz/change_program.hpp"

#include "fuzz/nodes.hpp"

#include <agrt/api/check.hpp>

#include <map>

namespace fuzz {
namespace {

/// A view of the result's source. In a language that loads files, the tree has a text and positions of its own.
std::string_view textOf(const agrt::Result& result, agrt::Span span) {
    return result.source().text(result.locate(span).span);
}

/// The texts of phrases by their nonterminal, and of tokens by their kind.
struct Stock {
    std::map<std::size_t, std::vector<std::string_view>> phrases;
    std::map<std::size_t, std::vector<std::string_view>> tokens;
    std::vector<agrt::Source> sources;

    void add(const agrt::Result& result) {
        sources.push_back(result.source());
        for (const agrt::TreeNode& node : nodesOf(result.tree())) {
            phrases[node.production().nonterminal].push_back(textOf(result, node.span()));
            for (const agrt::Lexeme& token : node.tokens()) tokens[token.kind].push_back(textOf(result, token.span));
        }
    }
};

agrt::Result parse(const Sample& sample) {
    return agrt::check(sample.language(), {"fuzzed", sample.program}, {.start = sample.startName(), .tree = true});
}

/// From all the programs in the language's tests.
const Stock& shippedStock(std::size_t language) {
    static const std::vector<Stock> stocks = [] {
        std::vector<Stock> all(shippedLanguages().size());
        for (const Sample& sample : shippedSamples()) all[sample.languageIndex].add(parse(sample));
        return all;
    }();
    return stocks[language];
}

/// What lies between the node and the next item of its repetition, if it has one.
std::optional<std::string_view> separatorAfter(const agrt::TreeNode& node, const agrt::Result& result) {
    const auto parent = node.parent();
    if (!parent) return std::nullopt;
    const std::vector<agrt::TreeNode> row = parent->children(node.occurrence());
    const auto next = std::ranges::find(row, node) + 1;
    if (next == row.end() || next->span().begin < node.span().end) return std::nullopt;
    return textOf(result, {node.span().end, next->span().begin});
}

} // namespace

std::string changeProgram(const Sample& sample, Mutator& mutator) {
    const agrt::Result result = parse(sample);
    const std::vector<agrt::TreeNode> nodes = nodesOf(result.tree());
    if (nodes.empty()) return mutator.changePiece(sample.program, sample.program);
    Stock own;
    own.add(result);
    // The program's own phrases use names that it declares, and those of the others bring new constructs.
    const Stock& donor = mutator.below(2) == 0 ? own : shippedStock(sample.languageIndex);
    const auto pick = [&](const auto& texts, std::size_t key) {
        const auto found = texts.find(key);
        return ' ' + std::string(found != texts.end() ? mutator.oneOf(found->second) : "") + ' ';
    };

    const agrt::TreeNode node = mutator.oneOf(nodes);
    const std::string_view text = result.source().text();
    const std::string_view old = textOf(result, node.span());
    if (const auto tokens = node.tokens(); !tokens.empty() && mutator.below(2) == 0) {
        const agrt::Lexeme token = mutator.oneOf(tokens);
        if (!sample.language().tokens[token.kind].isLiteral)
            return replaced(text, textOf(result, token.span), pick(donor.tokens, token.kind));
    }
    const std::string phrase = pick(donor.phrases, node.production().nonterminal);
    const auto separator = separatorAfter(node, result);
    if (!separator || mutator.below(3) == 0) return replaced(text, old, phrase);
    if (mutator.below(2) == 0) return replaced(text, {old.begin(), separator->end()}, " ");
    return replaced(text, old.substr(0, 0), phrase + std::string(*separator));
}

} // namespace fuzz
