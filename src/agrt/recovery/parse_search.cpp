#include <agrt/recovery/parse_search.hpp>

#include <agrt/recovery/token_positions.hpp>

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <utility>

namespace agrt {

namespace {

/// Bounds the memory. What is forgotten is found again, if it is needed.
constexpr std::size_t maxRememberedCalls = 500'000;
/// Where the search has only one way on, it never comes back, and a small table stays in the cache.
constexpr std::size_t callsKeptWithoutForks = 1024;

class ParseSearch {
public:
    /// The tokens before which something can end.
    using Ends = TokenPositions;

    ParseSearch(const UnprovedGrammar& grammar, std::span<const Lexeme> tokens, const StackGuard& stack)
        : grammar_(grammar), tokens_(tokens), stack_(stack),
          stepsLeft_(maxSearchSteps + searchStepsForEachToken * tokens.size()) {}

    Ends call(std::uint32_t routine, std::size_t at, unsigned level) {
        const std::pair key(at, routine << 16U | level);
        if (const auto known = calls_.find(key); known != calls_.end()) return known->second;
        Ends ends = match(grammar_.routines[routine], at, level);
        if (forks_ == 0) {
            if (calls_.size() > callsKeptWithoutForks) calls_ = {};
            return ends;
        }
        if (calls_.size() == maxRememberedCalls) calls_.clear();
        return calls_[key] = std::move(ends);
    }

private:
    using Part = UnprovedGrammar::Part;
    using Branch = UnprovedGrammar::Branch;

    struct Way {
        const Branch* branch;
        Ends ends;
    };

    /// Says for a while that other ways will be tried after the one at hand.
    class Fork {
    public:
        Fork(std::size_t& forks, bool isFork) : forks_(forks), before_(forks) { forks += isFork ? 1 : 0; }
        Fork(const Fork&) = delete;
        ~Fork() { forks_ = before_; }

    private:
        std::size_t& forks_;
        std::size_t before_;
    };

    Ends match(std::uint32_t index, std::size_t at, unsigned level) {
        stack_.check();
        spend(1);
        const Part& part = grammar_.parts[index];
        Ends ends;
        switch (part.form) {
        case Part::Form::tokens: return isAt(part.tokens, at) ? Ends(at + 1) : Ends();
        case Part::Form::call:
            return call(part.routine, at, part.level < 0 ? grammar_.precedences[kindAt(at - 1)].level : part.level);
        case Part::Form::sequence:
            ends.insert(at);
            for (const std::uint32_t next : part.parts) {
                const Fork fork(forks_, ends.size() > 1);
                for (const std::size_t start : std::exchange(ends, {})) add(ends, match(next, start, level));
            }
            return ends;
        case Part::Form::choice: choose(part, at, [&](const Way& way) { add(ends, way.ends); }); return ends;
        default: return repeat(part, at, part.form == Part::Form::operators ? level : 0);
        }
    }

    Ends repeat(const Part& loop, std::size_t first, unsigned level) {
        Ends ends;
        for (Ends open(first); !open.empty();) {
            const Fork fork(forks_, open.size() > 1);
            const std::size_t at = open.takeFirst();
            const auto stops = [&](const Branch& branch) {
                const Precedence& own = precedenceOf(branch, at);
                return &branch == &loop.branches.back() ||
                       (level >= own.yieldsFrom && (own.chains || level != own.level));
            };
            // Without this, `a + b + c + ...` would nest as deep as it is long.
            if (std::ranges::all_of(loop.branches, [&](auto& each) { return stops(each) || !isAt(each.starts, at); })) {
                ends.insert(at);
                continue;
            }
            choose(loop, at, [&](const Way& way) {
                if (stops(*way.branch))
                    ends.insert(at);
                else if (level < precedenceOf(*way.branch, at).yieldsFrom)
                    add(open, way.ends);
            });
        }
        return ends;
    }

    /// Visits the branches that a trial would prefer, and those that they are not proved to beat.
    void choose(const Part& part, std::size_t at, const auto& visit) {
        boost::container::small_vector<const Branch*, 4> starting;
        for (const Branch& branch : part.branches)
            if (isAt(branch.starts, at)) starting.push_back(&branch);
        const Fork fork(forks_, starting.size() > 1);
        std::vector<Way> viable;
        for (const Branch* const branch : starting) {
            Way way{branch, {}};
            for (const std::size_t end : match(branch->part, at, 0))
                if (canFollow(branch->candidate, end)) way.ends.insert(end);
            if (way.ends.empty()) continue;
            if (viable.empty() && branch == starting.back()) return visit(way);
            viable.push_back(std::move(way));
        }
        const auto rank = [](const Way& way) { return std::pair(!way.branch->candidate.avoid, way.ends.end()[-1]); };
        const auto best = std::ranges::max_element(viable, {}, rank);
        for (const Way& way : viable)
            if (rank(way) == rank(*best) ||
                std::ranges::count(best->branch->unprovedAgainst, way.branch->candidate.branch))
                visit(way);
    }

    bool canFollow(const Decision::Candidate& candidate, std::size_t at) {
        if (candidate.further.empty()) return isAt(candidate.follow, at);
        for (std::uint16_t state = 0; state != FollowMove::viable; ++at) {
            spend(1);
            const FollowMove* const move = findMove(candidate.further, state, kindAt(at));
            if (move == nullptr) return false;
            state = move->next;
        }
        return true;
    }

    void add(Ends& ends, const Ends& more) {
        spend(ends.size() + more.size());
        ends.insert(more);
    }

    void spend(std::size_t steps) {
        if (steps > stepsLeft_)
            throw LimitExceeded{"this does not parse as the grammar prefers, and there are too many other ways to try "
                                "(maxSearchSteps)"};
        stepsLeft_ -= steps;
    }

    [[nodiscard]] const Precedence& precedenceOf(const Branch& branch, std::size_t at) const {
        return branch.precedence.level != 0 ? branch.precedence : grammar_.precedences[kindAt(at)];
    }
    [[nodiscard]] TokenKind kindAt(std::size_t at) const { return at < tokens_.size() ? tokens_[at].kind : endOfFile; }
    [[nodiscard]] bool isAt(std::span<const TokenKind> kinds, std::size_t at) const {
        return kinds.size() == 1 ? kinds[0] == kindAt(at) : std::ranges::binary_search(kinds, kindAt(at));
    }

    const UnprovedGrammar& grammar_;
    std::span<const Lexeme> tokens_;
    const StackGuard& stack_;
    std::size_t stepsLeft_;
    std::size_t forks_ = 0;
    boost::unordered_flat_map<std::pair<std::size_t, std::uint32_t>, Ends> calls_;
};

} // namespace

bool searchForParse(const UnprovedGrammar& grammar, int nonterminal, std::span<const Lexeme> tokens,
                    const StackGuard& stack) {
    const auto isUnproved = [&](Lexeme token) {
        return std::ranges::binary_search(grammar.unprovedStarts, token.kind);
    };
    return std::ranges::any_of(tokens, isUnproved) &&
           ParseSearch(grammar, tokens, stack).call(nonterminal, 0, 0).contains(tokens.size() - 1);
}

} // namespace agrt
