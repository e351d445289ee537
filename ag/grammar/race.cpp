#include "ag/grammar/race.hpp"

#include <set>

namespace ag::grammar {
namespace {

/// How often a stack may hold one node. Deeper nesting only repeats what has been seen.
constexpr int maxNesting = 2;

struct Runner {
    Places inside{}; ///< Within the branch. Their stacks leave out the callers.
    Places beyond{};
    [[nodiscard]] bool empty() const { return inside.empty() && beyond.empty(); }
    friend auto operator<=>(const Runner&, const Runner&) = default;
};

struct Standing {
    Runner right; ///< At one place.
    Runner rival;
    int callers = Stacks::empty; ///< Kept while either is inside its branch.
    int outermost = absent;      ///< The routine whose caller is still open.
    bool rivalHasLed = false;
    friend auto operator<=>(const Standing&, const Standing&) = default;
};

struct Readers : Runner {
    bool ends = false;
    bool returns = false;
};

class Racer {
public:
    Racer(const Network& network, const Network::Branch& right, const Network::Branch& rival, bool rightIsAvoided,
          int greedyHead, int budget)
        : network_(network), walker_(network, std::min(budget, maxVisitsForWalk)), right_(right), rival_(rival),
          rightIsAvoided_(rightIsAvoided), greedyHead_(greedyHead) {}

    Race run(int routine, int& budget) {
        stageOf({{{{right_.entry}}}, {{{rival_.entry}}}, Stacks::empty, routine});
        for (; stage_ < std::ssize(standings_) && !walker_.isExhausted(); ++stage_)
            if (!standings_[stage_]->rival.empty()) expand(*standings_[stage_]);
        budget -= walker_.work();
        race_.isComplete &= !walker_.isExhausted();
        keepLosingSteps();
        return std::move(race_);
    }

private:
    void expand(const Standing& now) {
        const Set wanted = stage_ == 0 ? network_.ahead(rival_.entry) & network_.ahead(right_.entry)
                                       : ~Set(network_.first.front().size());
        callers_.clear();
        if (!advance(now, wanted)) return;
        for (const std::vector<int>& callers : network_.waysOut(now.outermost, wanted)) {
            callers_ = callers;
            advance(within(now, callers), wanted & network_.first[callers.back()]);
        }
    }

    Standing within(Standing standing, const std::vector<int>& callers) {
        const int base = walker_.stackOf(callers);
        for (Runner* runner : {&standing.right, &standing.rival})
            for (Place& place : runner->beyond) place.stack = walker_.stackOn(place.stack, base);
        standing.callers = walker_.stackOn(standing.callers, base);
        standing.outermost = network_.nodes[callers.back()].routine;
        return standing;
    }

    /// Adds the steps that need no more callers. Gives whether there may be others.
    bool advance(const Standing& now, const Set& wanted) {
        const Readers rival = readersOf(now.rival, rival_, now, wanted, {});
        const auto take = [&](bool inside, Place place, int token, int callee, Runner others) {
            const bool leads = rival.ends && (rightIsAvoided_ || now.right.inside.empty()) &&
                               network_.ahead(rival_.end).intersects(token != absent ? walker_.only(token) : wanted);
            Standing next{{}, std::move(others), now.callers, now.outermost, now.rivalHasLed || leads};
            (inside ? next.right.inside : next.right.beyond).push_back(walker_.after(place));
            addStep({stage_, absent, token, callee, leads, callers_}, std::move(next));
        };
        const Readers right = readersOf(now.right, right_, now, wanted, [&](bool inside, Place call) {
            const int callee = network_.nodes[call.node].callee;
            // Once the rival may lead, the parser has to read each token, so only what it cannot read is passed over.
            if (!network_.routines[callee].recursive && (now.rivalHasLed || rival.ends)) return false;
            auto others = callTogether(now, callee);
            if (others) take(inside, call, absent, callee, std::move(*others));
            return others.has_value();
        });
        for (const bool inside : {true, false})
            for (const Place reader : inside ? right.inside : right.beyond)
                for (const int token : members(network_.first[reader.node] & wanted))
                    if (!walker_.isExhausted())
                        take(inside, reader, token, absent,
                             {walker_.read(rival.inside, token), walker_.read(rival.beyond, token)});
        return right.returns || rival.returns;
    }

    /// Where the rival is after a routine, if it can start to read that routine only by calling it too.
    std::optional<Runner> callTogether(const Standing& now, int callee) {
        const int entry = network_.entries[callee];
        if (network_.nodes[entry].canEnd) return std::nullopt;
        Runner after;
        const Readers others = readersOf(now.rival, rival_, now, network_.first[entry], [&](bool inside, Place call) {
            if (network_.routines[network_.nodes[call.node].callee].original != network_.routines[callee].original)
                return false;
            (inside ? after.inside : after.beyond).push_back(walker_.after(call));
            return true;
        });
        if (after.empty() || !others.empty() ||
            (others.returns && network_.follow[now.outermost].intersects(network_.first[entry])))
            return std::nullopt;
        std::ranges::sort(after.inside);
        std::ranges::sort(after.beyond);
        return after;
    }

    Readers readersOf(const Runner& runner, const Network::Branch& branch, const Standing& now, const Set& wanted,
                      const std::function<bool(bool inside, Place call)>& skips) {
        auto inside = walker_.reach(runner.inside, wanted,
                                    {.stop = branch.end, .skips = [&](Place at) { return skips && skips(true, at); }});
        Places places = runner.beyond;
        if (inside.stopped) places.push_back({branch.end, now.callers});
        auto beyond = walker_.reach(places, wanted, {.skips = [&](Place at) { return skips && skips(false, at); }});
        return {{std::move(inside.readers), std::move(beyond.readers)}, inside.stopped, beyond.returns};
    }

    void addStep(Race::Step step, Standing next) {
        walker_.addWork(1 + next.rival.inside.size() + next.rival.beyond.size());
        if (walker_.isExhausted()) return;
        race_.parts |= stage_ > 0 && next.rival.empty();
        if (!next.rivalHasLed && next.rival.inside.empty()) return;
        std::vector<int> rest = framesOf(next, next.right.inside.empty() ? next.right.beyond[0] : next.right.inside[0],
                                         !next.right.inside.empty());
        int nesting = 0;
        for (const bool inside : {true, false}) {
            for (const Place place : inside ? next.rival.inside : next.rival.beyond) {
                if (covers(framesOf(next, place, inside), rest)) return;
                nesting = std::max(nesting, walker_.nesting(place.stack));
            }
        }
        race_.isComplete &= nesting <= maxNesting;
        if (nesting > maxNesting) return;
        const bool isLost = next.rival.empty();
        const bool isOutside = next.outermost == absent || network_.routines[next.outermost].head != greedyHead_;
        if (greedyHead_ != absent && isOutside && !isLost) return;
        if (next.right.inside.empty() && next.rival.inside.empty()) next.callers = Stacks::empty;
        const auto count = race_.stages.size();
        step.to = stageOf(std::move(next));
        if (race_.stages.size() > count)
            race_.stages.back() = {int(race_.steps.size()), {}, isLost ? std::move(rest) : std::vector<int>()};
        race_.steps.push_back(std::move(step));
    }

    [[nodiscard]] std::vector<int> framesOf(const Standing& standing, Place place, bool inside) const {
        std::vector<int> frames;
        walker_.addFrames(place, frames);
        if (inside) walker_.addFrames({absent, standing.callers}, frames);
        return frames;
    }

    /// Whether one stack can read all that another can, because it has the same frames and some that may be empty.
    [[nodiscard]] bool covers(const std::vector<int>& frames, std::vector<int> others) const {
        std::erase_if(others, [&](int node) { return network_.isSpent(node); });
        auto other = others.begin();
        for (const int frame : frames) {
            if (other != others.end() && network_.nodes[frame].future == network_.nodes[*other].future)
                ++other;
            else if (!network_.nodes[frame].canEnd)
                return false;
        }
        return other == others.end();
    }

    int stageOf(Standing standing) {
        const auto [place, added] = stages_.try_emplace(std::move(standing), int(standings_.size()));
        if (added) {
            standings_.push_back(&place->first);
            race_.stages.emplace_back();
        }
        return place->second;
    }

    void keepLosingSteps() {
        Graph successors(race_.stages.size());
        std::vector<Set> canLose;
        for (const Race::Stage& stage : race_.stages) canLose.emplace_back(1, stage.rest.empty() ? 0 : 1);
        for (const Race::Step& step : race_.steps) successors[step.from].push_back(step.to);
        includeSuccessors(successors, canLose);
        for (int index = 0; index < std::ssize(race_.steps); ++index)
            if (canLose[race_.steps[index].to].any()) race_.stages[race_.steps[index].from].steps.push_back(index);
    }

    const Network& network_;
    Walker walker_;
    const Network::Branch& right_;
    const Network::Branch& rival_;
    bool rightIsAvoided_;
    int greedyHead_; ///< If the rival is a greedy tail: it gives back only to the left recursion with this head.
    Race race_;
    std::map<Standing, int> stages_;
    std::vector<const Standing*> standings_; ///< By stage.
    int stage_ = 0;
    std::vector<int> callers_; ///< Of the steps that are being added.
};

} // namespace

Race runRace(const Network& network, const Network::Fork& fork, const Decision& decision, int right, int rival,
             int& budget) {
    const bool rightIsAvoided = decision.branches[right].avoid && !decision.branches[rival].avoid;
    const int greedyHead = decision.branches[rival].greedy ? network.routines[fork.routine].head : absent;
    return Racer(network, fork.branches[right], fork.branches[rival], rightIsAvoided, greedyHead, budget)
        .run(fork.routine, budget);
}

} // namespace ag::grammar
