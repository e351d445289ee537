#include "ag/grammar/ambiguity.hpp"

#include "ag/grammar/simulation.hpp"

#include <array>
#include <set>

namespace ag::grammar {
namespace {

using Kind = Network::Node::Kind;

/// Keeps two branches that are alike for ever, but never equal, from using up the budget of the others.
constexpr int maxVisitsForPair = maxVisitsForAmbiguity / 100;

using PlacePair = std::array<Place, 2>;

/// Walks two branches over the same tokens, shortest sentences first.
class CommonSentences {
public:
    CommonSentences(const Network& network, const ShortestSentences& shortest, const Network::Branch& one,
                    const Network::Branch& other)
        : network_(network), shortest_(shortest), ends_{Place{one.end}, Place{other.end}} {
        add({Place{one.entry}, Place{other.entry}}, {});
    }

    std::optional<Sentence> next(int& budget) {
        while (!open_.empty() && visited_.size() < maxVisitsForPair && budget > 0) {
            const auto [places, sentence] = std::move(open_.extract(open_.begin()).mapped());
            if (places == ends_) return sentence;
            if (sentence.size() >= maxSentenceLength || !visited_.insert(places).second) continue;
            --budget;
            if (!skip(places, 0, sentence) && !skip(places, 1, sentence)) advance(places, sentence);
        }
        return std::nullopt;
    }

private:
    /// Moves one side past a fork or the end of a routine.
    bool skip(PlacePair places, int side, const Sentence& sentence) {
        const auto [at, stack] = places[side];
        const Network::Node& node = network_.nodes[at];
        if (places[side] == ends_[side] || node.kind == Kind::tokens || node.kind == Kind::call) return false;
        if (node.kind == Kind::end) {
            places[side] = {stacks_.top(stack), stacks_.pop(stack)};
            add(places, sentence);
        }
        for (int next : node.next) {
            places[side].node = next;
            add(places, sentence);
        }
        return true;
    }

    void advance(const PlacePair& places, Sentence sentence) {
        const Network::Node& one = network_.nodes[places[0].node];
        const Network::Node& other = network_.nodes[places[1].node];
        if (one.kind == other.kind && one.kind != Kind::fork && originalOf(one) == originalOf(other)) {
            // A routine that both call matches the same tokens for both, so any one sentence of it will do.
            const Set common = network_.first[places[0].node] & network_.first[places[1].node];
            append(sentence,
                   one.kind == Kind::call ? *shortest_.ofRule(one.callee) : Sentence{int(common.find_first())});
            add({Place{one.next.front(), places[0].stack}, Place{other.next.front(), places[1].stack}}, sentence);
            return;
        }
        for (int side : {0, 1}) {
            const Network::Node& node = side == 0 ? one : other;
            if (node.kind != Kind::call) continue;
            PlacePair inside = places;
            inside[side] = {network_.entries[node.callee], stacks_.push(places[side].stack, node.next.front())};
            add(inside, sentence);
        }
    }

    void add(const PlacePair& places, const Sentence& sentence) {
        const auto mustRead = [&](int side) { return mustReadToken(network_.nodes[places[side].node]); };
        if (mustRead(0) && mustRead(1) && !network_.first[places[0].node].intersects(network_.first[places[1].node]))
            return;
        open_.emplace(sentence.size(), std::pair(places, sentence));
    }

    [[nodiscard]] int originalOf(const Network::Node& node) const {
        return node.callee == absent ? absent : network_.routines[node.callee].original;
    }

    /// Not true of a fork, which may lead to the end of the branch.
    [[nodiscard]] bool mustReadToken(const Network::Node& node) const {
        return node.kind == Kind::tokens || (node.kind == Kind::call && !shortest_.ofRule(node.callee)->empty());
    }

    const Network& network_;
    const ShortestSentences& shortest_;
    PlacePair ends_;
    Stacks stacks_;
    std::multimap<std::size_t, std::pair<PlacePair, Sentence>> open_;
    std::set<PlacePair> visited_;
};

/// Greed or precedence inside a branch may keep it from matching a sentence that its symbols allow.
std::optional<Tie> confirm(const Spec& spec, const Plan& plan, const Parser& parser, const std::vector<int>& rivals,
                           const Sentence& sentence, int& budget) {
    for (int next : plan.decisions[parser.index].branches[rivals.front()].follow) {
        if ((budget -= int(rivals.size())) < 0) break;
        Sentence input = sentence;
        input.push_back(next);
        auto best = Simulation(spec, plan, input).bestBranches(parser, rivals, 0);
        if (best.size() > 1) return Tie{sentence, best[0], best[1]};
    }
    return std::nullopt;
}

} // namespace

std::optional<Tie> findTie(const Spec& spec, const Plan& plan, const Network& network,
                           const ShortestSentences& shortest, int decision, const std::vector<int>& rivals,
                           int& budget) {
    const Network::Fork& fork = network.forks[decision];
    const auto& branches = plan.decisions[decision].branches;
    for (auto one = rivals.begin(); one != rivals.end(); ++one) {
        for (auto other = one + 1; other != rivals.end() && budget > 0; ++other) {
            if (branches[*one].avoid != branches[*other].avoid) continue;
            CommonSentences common(network, shortest, fork.branches[*one], fork.branches[*other]);
            while (const auto sentence = common.next(budget))
                if (auto tie = confirm(spec, plan, *fork.parser, rivals, *sentence, budget)) return tie;
        }
    }
    return std::nullopt;
}

} // namespace ag::grammar
