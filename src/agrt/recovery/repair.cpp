#include <agrt/recovery/repair.hpp>

#include <map>

namespace agrt {

namespace {

/// A mistake can go unnoticed for a few tokens: `x : int` reads as an expression up to the colon.
constexpr TokenIndex maxBacktrack = 8;
/// Of two edits that give the same tokens, the one nearer to the error is taken.
constexpr double costOfDistance = 0.1;
/// An edit must let this many tokens parse after it. Mistakes that lie closer together count as one.
constexpr TokenIndex minProgress = 3;
/// The tokens after the error on which the remaining edits are compared, round by round.
constexpr std::array<TokenIndex, 3> horizons{24, 200, 2000};
/// How many more tokens to try deleting once a repair is known.
constexpr TokenIndex extraDeletions = 3;
/// A completion takes a few tokens for each open construct. This many mean that it is going round in circles.
constexpr std::size_t maxCompletion = 5000;

} // namespace

std::optional<Edit> RepairSearch::run(const std::optional<OpenBracket>& bracket) {
    trySingleTokens();
    keepFarthest(error_ + horizons[0]);
    if (candidates_.empty() || recogniser_.reach(candidates_[0], error_ + horizons[0]) < error_ + horizons[0])
        tryCompletions();
    for (const TokenIndex horizon : horizons) keepFarthest(error_ + horizon);
    if (candidates_.empty() || recogniser_.isExhausted()) return std::nullopt;

    const Edit best = std::ranges::min(candidates_, {}, [&](const Edit& edit) {
        return likelihood_.cost(edit, tokens_) + costOfDistance * (error_ - edit.at);
    });
    if (!bracket || !bracket->partner || !isAllowed(*bracket->partner) || !recogniser_.reopen(bracket->innermost))
        return best;
    const TokenIndex horizon = std::max(error_ + horizons.back(), best.end() + minProgress);
    return recogniser_.reach(*bracket->partner, horizon) >= recogniser_.reach(best, horizon) ? *bracket->partner : best;
}

void RepairSearch::trySingleTokens() {
    for (TokenIndex back = 0; back <= std::min(maxBacktrack, error_ - recogniser_.firstEditable()); ++back) {
        const TokenIndex at = error_ - back;
        const bool removable = tokens_[at].kind != endOfFile;
        if (removable) offer({at, 1});
        for (TokenKind kind = firstSpecToken; kind < kindCount_; ++kind) {
            offer({at, 0, {kind}});
            if (removable) offer({at, 1, {kind}});
        }
    }
}

/// Ends some of the open constructs in the cheapest way, and deletes as few tokens as it takes to go on from there.
void RepairSearch::tryCompletions() {
    Edit completion{error_};
    for (auto next = recogniser_.continuation(completion);
         next && next != endOfFile && completion.inserted.size() < maxCompletion;
         next = recogniser_.continuation(completion))
        completion.inserted.push_back(*next);

    std::map<TokenKind, std::vector<Edit>> leadingTo; // The parts of the completion that a token can follow.
    auto last = static_cast<TokenIndex>(tokens_.size() - 1);
    if (error_ <= pinned_) last = std::min(last, pinned_);
    for (TokenIndex resume = error_; resume <= last && !recogniser_.isExhausted(); ++resume) {
        const auto [known, isNew] = leadingTo.try_emplace(tokens_[resume].kind);
        for (std::size_t length = 0; isNew && length <= completion.inserted.size(); ++length) {
            Edit part{error_, resume - error_, {completion.inserted.begin(), completion.inserted.begin() + length}};
            if (recogniser_.reach(part, resume + 1) > resume) known->second.push_back(std::move(part));
        }
        for (const Edit& part : known->second)
            if (offer({error_, resume - error_, part.inserted})) last = std::min(last, resume + extraDeletions);
    }
}

TokenIndex RepairSearch::leastReach(const Edit& edit) const {
    const TokenIndex horizon = std::max(edit.end(), error_) + minProgress;
    // What follows a pinned token may be yet to be typed.
    return error_ > pinned_ ? horizon : std::min(horizon, std::max(pinned_, error_ + 1));
}

bool RepairSearch::offer(Edit edit) {
    const TokenIndex horizon = leastReach(edit);
    if (!isAllowed(edit) || recogniser_.reach(edit, horizon) < horizon) return false;
    candidates_.push_back(std::move(edit));
    return true;
}

void RepairSearch::keepFarthest(TokenIndex horizon) {
    if (candidates_.size() < 2) return;
    std::vector<Edit> farthest;
    TokenIndex best = 0;
    for (Edit& edit : candidates_) {
        const TokenIndex reach = recogniser_.reach(edit, horizon);
        if (reach > best) farthest.clear();
        best = std::max(best, reach);
        if (reach == best) farthest.push_back(std::move(edit));
    }
    candidates_ = std::move(farthest);
}

} // namespace agrt
