#include <agrt/api/occurrences.hpp>

#include <algorithm>

namespace agrt {

void findOccurrences(const ProductionInfo& production, const LineTokens& lines, std::span<PhraseItem> items) {
    const std::span<const Move> moves = production.moves;
    if (moves.empty()) return;
    const std::size_t last = std::ranges::max(moves, {}, &Move::to).to;
    struct Step {
        std::size_t state;
        std::size_t position;
        std::size_t nextMove = 0;
    };
    // Depth first and in the order of the moves, which makes options and repetitions greedy.
    std::vector<Step> path{{0, 0}};
    std::vector<bool> seen((items.size() + 1) * (last + 1));
    while (!path.empty() && (path.back().state != last || path.back().position != items.size())) {
        Step& step = path.back();
        if (step.nextMove == 2 * moves.size()) {
            path.pop_back();
            continue;
        }
        // The second try of a move passes over a token of the layout, which is no item unless it is written.
        const bool passes = step.nextMove % 2 != 0;
        const Move& move = moves[step.nextMove++ / 2];
        if (passes && !lines.include(move.token)) continue;
        const bool takes = !passes && move.token != Move::nothing;
        const std::size_t position = step.position + (takes ? 1 : 0);
        if (move.from != step.state || position > items.size() || seen[position * (last + 1) + move.to]) continue;
        if (takes) {
            PhraseItem& item = items[step.position];
            if (item.token != move.token || (item.token == Move::child && item.occurrence != move.occurrence)) continue;
            item.occurrence = move.occurrence;
        }
        seen[position * (last + 1) + move.to] = true;
        path.push_back({move.to, position});
    }
}

} // namespace agrt
