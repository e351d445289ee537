#include "ag/grammar/sampling.hpp"

#include "ag/grammar/simulation.hpp"

#include <random>

namespace ag::grammar {
namespace {

/// Even the shortest way to end a sentence can be exponentially long.
constexpr std::size_t maxSampleLength = 4 * maxSentenceLength;

struct Sample {
    struct Choice {
        const Parser* parser;
        int branch;
        int position;
    };
    Sentence tokens;
    std::vector<Choice> choices;
};

/// Takes random branches, some of the time, until it has some length, and otherwise the shortest.
Sample makeSample(const Network& network, std::mt19937& random) {
    using enum Network::Node::Kind;
    const std::size_t length = 1 + random() % maxSentenceLength;
    const auto rarity = 1 + random() % 3;
    Sample sample;
    for (std::vector<int> stack{network.entries.front()}; !stack.empty() && sample.tokens.size() < maxSampleLength;) {
        const int at = stack.back();
        const Network::Node& node = network.nodes[at];
        stack.pop_back();
        std::size_t next = 0;
        if (node.kind == fork && node.parser != nullptr) {
            const auto& branches = network.forks[node.parser->index].branches;
            const auto shortest =
                std::ranges::min_element(branches, {}, [](auto& each) { return each.shortest.size(); });
            const bool isFree = sample.tokens.size() < length && random() % rarity == 0;
            next = isFree ? random() % branches.size() : std::size_t(shortest - branches.begin());
            sample.choices.push_back({node.parser, int(next), int(sample.tokens.size())});
        }
        if (node.kind != end) stack.push_back(node.next[next]);
        if (node.kind == call) stack.push_back(network.entries[node.callee]);
        if (node.kind != tokens) continue;
        const std::vector<int> kinds = members(network.first[at]);
        sample.tokens.push_back(kinds[random() % kinds.size()]);
    }
    return sample;
}

std::optional<LostSentence> tryToParse(const Spec& spec, const Plan& plan, const Sample& sample) {
    Simulation simulation(spec, plan, sample.tokens);
    if (simulation.routine(0, 0) == std::ssize(sample.tokens) || simulation.usedPrecedence()) return std::nullopt;
    std::optional<LostSentence> lost;
    for (const auto [parser, branch, position] : sample.choices) {
        const int taken = simulation.decide(*parser, position);
        if (taken == branch) continue;
        if (taken != absent && plan.decisions[parser->index].branches[taken].greedy) return std::nullopt;
        lost = {sample.tokens, parser->index, taken == absent ? branch : taken};
    }
    return lost;
}

} // namespace

std::optional<LostSentence> sampleSentences(const Spec& spec, const Plan& plan, const Network& network, int maxTokens) {
    std::mt19937 random; // NOLINT(cert-msc32-c,cert-msc51-cpp): a spec must get the same verdict each time.
    std::optional<LostSentence> shortest;
    for (int tokens = 0; tokens < (shortest ? maxSampledTokens : maxTokens);) {
        const Sample sample = makeSample(network, random);
        tokens += 1 + int(sample.tokens.size());
        if (sample.tokens.size() >= (shortest ? shortest->tokens.size() : maxSampleLength)) continue;
        if (auto lost = tryToParse(spec, plan, sample)) shortest = std::move(lost);
    }
    return shortest;
}

} // namespace ag::grammar
