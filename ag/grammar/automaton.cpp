#include "ag/grammar/automaton.hpp"

#include "ag/grammar/lookahead.hpp"

#include <agrt/values/token.hpp>

namespace ag::grammar {
namespace {

/// Each state is a row of a table in the checker. Real grammars need under 20 for a decision.
constexpr std::size_t maxStates = 64;
/// The tokens followed into nested constructs, which is enough for common short cases such as `a[i]` and `(T) x`.
constexpr int maxNestedDepth = 4;
/// Keeps one tangled decision from using up the budget of the others.
constexpr int maxVisitsForDecision = maxVisitsForLookahead / 20;

using Row = std::vector<Verdict>;

template <class T>
int indexOf(std::vector<T>& values, const T& value) {
    const auto index = std::ranges::find(values, value) - values.begin();
    if (index == std::ssize(values)) values.push_back(value);
    return int(index);
}

std::vector<int> branchesOf(const Configurations& state) {
    std::vector<int> branches;
    for (const Configuration& each : state)
        if (branches.empty() || branches.back() != each.branch) branches.push_back(each.branch);
    return branches;
}

class AutomatonBuilder {
public:
    AutomatonBuilder(const Network& network, const Network::Fork& fork, Decision& decision, bool isDelicate,
                     int& budget)
        : fork_(fork), decision_(decision), budget_(budget), lookahead_(network, fork, decision, isDelicate),
          classes_(network.classes), tokenCount_(network.first.front().size()) {}

    Contest run() {
        states_.push_back(lookahead_.start());
        while (rows_.size() < states_.size()) addRow();
        pruneIdleStates();
        mergeEqualStates();
        keepWhatIsUsed();
        return {winners_.front(), std::move(rivals_)};
    }

private:
    void addRow() {
        const Configurations state = states_[rows_.size()];
        winners_.emplace_back(fork_.branches.size());
        decisive_.emplace_back(1);
        std::vector<Configurations> readers(tokenCount_);
        for (const Configuration& each : state)
            for (int token : members(lookahead_.nextTokens(each))) readers[token].push_back(each);

        // On bad input, a trial finds the branch that gets farthest.
        Row row(tokenCount_, rows_.empty() ? emptyBranch() : trial(branchesOf(state)));
        const std::set<int> stale = lookahead_.readersOfStaleNames(state, budget_);
        for (int token = 0; token < std::ssize(row); ++token) {
            if (!stale.empty() && std::ranges::count(classes_, token) != 0) {
                std::set<int> branches = stale;
                for (const Configuration& each : readers[token]) branches.insert(each.branch);
                row[token] = among({branches.begin(), branches.end()});
            } else if (!readers[token].empty()) {
                row[token] = verdict(state, readers[token], token);
            }
        }
        rows_.push_back(std::move(row));
    }

    Verdict verdict(const Configurations& state, const Configurations& readers, int token) {
        std::vector<int> branches = branchesOf(readers);
        if (branches.size() == 1 && std::ranges::all_of(readers, &Configuration::guessed)) {
            // If the real caller is another, the error lies where the longer branches failed, which a trial records.
            for (int branch : branchesOf(state)) winners_.back().set(branch);
            decisive_.back().set();
            return trial(branchesOf(state));
        }
        if (branches.size() > 1) {
            if (const auto step = lookahead_.step(readers, token, budget_)) {
                branches = branchesOf(step->survivors);
                if (branches.size() > 1 && token != agrt::endOfFile && isWorthAState(*step))
                    return deeper(step->survivors);
            }
        }
        return among(branches);
    }

    Verdict among(const std::vector<int>& branches) {
        for (int branch : branches) winners_.back().set(branch);
        if (branches.size() == 1) {
            decisive_.back().set();
            return {Verdict::Kind::branch, branches.front()};
        }
        rivals_.insert(branches);
        return trial(branches);
    }

    [[nodiscard]] bool isWorthAState(const Lookahead::Step& step) const {
        return !step.needsTrial && states_.size() < maxStates &&
               (!step.recursive || depths_[rows_.size()] < maxNestedDepth);
    }

    Verdict deeper(const Configurations& state) {
        const int index = indexOf(states_, state);
        depths_.resize(states_.size(), depths_[rows_.size()] + 1);
        return {Verdict::Kind::deeper, index};
    }

    [[nodiscard]] Verdict emptyBranch() const {
        for (bool avoid : {false, true})
            for (int branch = 0; branch < std::ssize(fork_.branches); ++branch)
                if (fork_.branches[branch].shortest.empty() && decision_.branches[branch].avoid == avoid)
                    return {Verdict::Kind::branch, branch};
        return {};
    }

    Verdict trial(std::vector<int> branches) {
        std::ranges::stable_sort(branches, {}, [&](int branch) {
            return std::pair(decision_.branches[branch].avoid, -std::ssize(fork_.branches[branch].shortest));
        });
        return {Verdict::Kind::trial, indexOf(trials_, branches)};
    }

    /// Looking deeper is idle if only one branch can win, or if it always ends in a trial.
    void pruneIdleStates() {
        Graph successors(rows_.size());
        for (std::size_t state = 0; state < rows_.size(); ++state)
            for (const Verdict& verdict : rows_[state])
                if (verdict.kind == Verdict::Kind::deeper) successors[state].push_back(verdict.index);
        includeSuccessors(successors, winners_);
        includeSuccessors(successors, decisive_);
        forEachDeeper([&](Verdict& verdict) {
            const auto winners = members(winners_[verdict.index]);
            if (winners.size() == 1)
                verdict = {Verdict::Kind::branch, winners.front()};
            else if (decisive_[verdict.index].none())
                verdict = trial(branchesOf(states_[verdict.index]));
        });
    }

    void mergeEqualStates() {
        for (bool merged = true; merged;) {
            merged = false;
            std::vector<int> firstEqual;
            for (const Row& row : rows_) firstEqual.push_back(int(std::ranges::find(rows_, row) - rows_.begin()));
            forEachDeeper([&](Verdict& verdict) {
                merged |= firstEqual[verdict.index] != verdict.index;
                verdict.index = firstEqual[verdict.index];
            });
        }
    }

    /// Copies the states and trials that the decision's first state leads to, and renumbers them.
    void keepWhatIsUsed() {
        std::vector<int> used{0};
        for (std::size_t state = 0; state < used.size(); ++state) {
            Row row = rows_[used[state]];
            for (Verdict& verdict : row) {
                if (verdict.kind == Verdict::Kind::deeper) verdict.index = indexOf(used, verdict.index);
                if (verdict.kind == Verdict::Kind::trial)
                    verdict.index = indexOf(decision_.trials, trials_[verdict.index]);
            }
            decision_.states.push_back(std::move(row));
        }
    }

    void forEachDeeper(const auto& visit) {
        for (Row& row : rows_)
            for (Verdict& verdict : row)
                if (verdict.kind == Verdict::Kind::deeper) visit(verdict);
    }

    const Network::Fork& fork_;
    Decision& decision_;
    int& budget_;
    Lookahead lookahead_;
    std::span<const int> classes_;
    std::size_t tokenCount_;
    std::vector<Configurations> states_;
    std::vector<int> depths_{0}; ///< By state: the fewest tokens that lead to it.
    std::vector<Row> rows_;
    std::vector<Set> winners_;  ///< By state.
    std::vector<Set> decisive_; ///< By state: one bit, set if it can rule branches out.
    std::vector<std::vector<int>> trials_;
    std::set<std::vector<int>> rivals_;
};

} // namespace

void findFollowSets(const Network& network, const Network::Fork& fork, Decision& decision) {
    for (std::size_t branch = 0; branch < fork.branches.size(); ++branch) {
        decision.branches[branch].starts = members(network.ahead(fork.branches[branch].entry));
        decision.branches[branch].follow = members(network.ahead(fork.branches[branch].end));
    }
}

Contest buildAutomaton(const Network& network, const Network::Fork& fork, Decision& decision, bool isDelicate,
                       int& budget) {
    int share = std::min(budget, maxVisitsForDecision);
    budget -= share;
    Contest contest = AutomatonBuilder(network, fork, decision, isDelicate, share).run();
    budget += std::max(share, 0);
    return contest;
}

} // namespace ag::grammar
