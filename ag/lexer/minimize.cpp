#include "ag/lexer/dfa.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace ag::lexer {
namespace {

/// The states in blocks, each of which is a run of one array.
class Partition {
public:
    explicit Partition(std::size_t size) : states_(size), positions_(size), blockOf_(size), blocks_{{0, size}} {
        std::iota(states_.begin(), states_.end(), 0);
        std::iota(positions_.begin(), positions_.end(), 0);
    }

    [[nodiscard]] std::size_t size() const { return blocks_.size(); }
    [[nodiscard]] std::size_t blockOf(int state) const { return blockOf_[state]; }
    [[nodiscard]] std::span<const int> members(std::size_t block) const {
        return {states_.data() + blocks_[block].begin, states_.data() + blocks_[block].end};
    }

    /// Parts each block's states that are among `chosen` from those that are not. The smaller part is the new block.
    void split(std::span<const int> chosen) {
        std::vector<std::size_t> touched;
        for (const int state : chosen) {
            Block& block = blocks_[blockOf_[state]];
            if (block.chosen == 0) touched.push_back(blockOf_[state]);
            const int other = states_[block.begin + block.chosen++];
            std::swap(states_[positions_[state]], states_[positions_[other]]);
            std::swap(positions_[state], positions_[other]);
        }
        for (const std::size_t block : touched) splitOffChosen(blocks_[block]);
    }

private:
    struct Block {
        std::size_t begin;
        std::size_t end;
        std::size_t chosen = 0; ///< So many at its start.
    };

    void splitOffChosen(Block& block) {
        const std::size_t middle = block.begin + std::exchange(block.chosen, 0);
        if (middle == block.end) return;
        Block smaller{block.begin, middle};
        block.begin = middle;
        if (smaller.end - smaller.begin > block.end - block.begin) std::swap(smaller, block);
        blocks_.push_back(smaller);
        for (const int state : members(size() - 1)) blockOf_[state] = size() - 1;
    }

    std::vector<int> states_;
    std::vector<std::size_t> positions_;
    std::vector<std::size_t> blockOf_;
    std::vector<Block> blocks_;
};

/// Hopcroft's algorithm: every block but the first is used once to split the others.
Partition equivalentStates(const Dfa& dfa, std::span<const int> labels) {
    Partition partition(dfa.size());
    std::map<int, std::vector<int>> byLabel;
    for (std::size_t state = 0; state < dfa.size(); ++state) byLabel[labels[state]].push_back(static_cast<int>(state));
    for (const auto& [label, states] : byLabel) partition.split(states);

    std::vector<std::vector<std::size_t>> incoming(dfa.size());
    for (std::size_t edge = 0; edge < dfa.transitions.size(); ++edge) incoming[dfa.transitions[edge]].push_back(edge);

    std::vector<std::vector<int>> sources(dfa.classCount);
    for (std::size_t block = 1; block < partition.size(); ++block) {
        for (const int state : partition.members(block))
            for (const std::size_t edge : incoming[state])
                sources[edge % dfa.classCount].push_back(static_cast<int>(edge / dfa.classCount));
        for (std::vector<int>& states : sources) {
            partition.split(states);
            states.clear();
        }
    }
    return partition;
}

} // namespace

Dfa minimize(const Dfa& dfa, std::span<const int> labels) {
    const Partition partition = equivalentStates(dfa, labels);

    // Blocks are numbered by their first states, so the dead state stays first.
    std::vector<int> numbers(partition.size(), -1);
    std::vector<int> representatives;
    for (int state = 0; state < static_cast<int>(dfa.size()); ++state) {
        int& number = numbers[partition.blockOf(state)];
        if (number >= 0) continue;
        number = static_cast<int>(representatives.size());
        representatives.push_back(state);
    }

    Dfa result{dfa.byteClasses, dfa.classCount, {}, {}, {}};
    for (const int start : dfa.starts) result.starts.push_back(numbers[partition.blockOf(start)]);
    for (const int state : representatives) {
        result.accepted.push_back(dfa.accepted[state]);
        for (const int target : std::span(dfa.transitions).subspan(state * dfa.classCount, dfa.classCount))
            result.transitions.push_back(numbers[partition.blockOf(target)]);
    }
    return result;
}

} // namespace ag::lexer
