#include <agrt/parse/input.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

#include <map>

namespace agrt {

namespace {

/// A shorter skim is cheaper to repeat than to remember.
constexpr TokenIndex shortestRemembered = 8;

/// Each level of deferral counts the brackets inside it again, whereas a skim is remembered.
constexpr std::size_t maxDepthForCounting = 32;

/// Reading on past a branch is remembered once in this many tokens, so that no long run is read again and again.
constexpr TokenIndex followStride = 32;

struct Snapshot {
    Classifier::State state;
    std::size_t revisions = 0;
};

Snapshot snapshotOf(const Classifier* classifier) {
    return classifier != nullptr ? Snapshot{classifier->state(), classifier->revisions()} : Snapshot{};
}

const Lexeme* countBrackets(TokenWindow& tokens, const BracketStep* bracketSteps, const Lexeme* token) {
    for (std::int32_t depth = 0;; token = tokens.after(token - 1)) {
        for (; depth >= bracketSteps[token->kind].leastDepth; ++token) depth += bracketSteps[token->kind].nesting;
        if (token != tokens.horizon()) return token;
    }
}

} // namespace

struct Input::Memo {
    struct Outcome {
        bool matched;
        TokenIndex end;
        Failure failure;
    };

    boost::unordered_flat_map<Word, Outcome> outcomes;
    TokenIndex lastStart = 0;

    /// Beside each outcome, if names are classified.
    struct Classes {
        Classifier::State before;
        Classifier::State after;
        bool revises;
    };
    boost::unordered_flat_map<Word, Classes> classes;
    std::size_t revisionsAtStops = 0;

    /// Where an automaton that reads past a branch stops, and in which state.
    struct Stop {
        TokenIndex at;
        std::uint16_t state;
    };
    /// By the move that it made, and the token at which it did.
    std::map<std::pair<const FollowMove*, TokenIndex>, Stop> stops;

    void forget() {
        // Clearing takes as long as the table is large, and one large region must not slow all later ones.
        constexpr std::size_t maxReused = 256;
        outcomes.bucket_count() > maxReused ? void(outcomes = {}) : outcomes.clear();
        if (!classes.empty()) classes = {};
        lastStart = 0;
    }
};

void Failure::merge(const Failure& other) {
    if (other.at > at) *this = other;
    if (other.at != at) return;
    cause = std::max(cause, other.cause);
    for (const Expectation next : other.expectations()) {
        const auto same = [&](Expectation old) { return old.text == next.text && old.cheapest == next.cheapest; };
        if (count < maxExpectations && std::ranges::none_of(expectations(), same)) expected[count++] = next;
    }
}

Input::Input(Situation& situation, DeferredWork& deferred)
    : situation_(situation), deferred_(deferred), memo_(std::make_unique<Memo>()) {
    const Classification& classification = situation.language.classification;
    if (classification.plain != endOfFile) classifier = std::make_unique<Classifier>(classification, tokens);
}

Input::~Input() = default;

void Input::turnTo(Span file) {
    extent = file;
    memo_->forget();
    memo_->stops.clear();
    setTrials(0);
}

bool Input::parseAll(int nonterminal, TokenWindow window, bool withActions) {
    std::vector<Word> words;
    return parseAll(nonterminal, std::move(window), withActions, words);
}

bool Input::parseAll(int nonterminal, TokenWindow window, bool withActions, std::vector<Word>& words) {
    tokens = std::move(window);
    acting = withActions;
    failure = {};
    turnTo(extent);
    if (classifier) classifier->start(withActions);
    try {
        const Routine& routine = routines[nonterminal];
        words.assign(routine.nodeWords, 0);
        const NodeRef node = NodeRef::at(words.data());
        node.setSpan(tokens.pointerTo(0)->span);
        level = 0;
        const Lexeme* const next = detour(routine, tokens.pointerTo(0), node, -1);
        if (next == nullptr) return false;
        if (next->kind != endOfFile) return fail(tokens.indexOf(next), {nullptr, endOfFile});
        if (acting && routine.givesFrame) deferred_.settleTop({words[NodeRef::frameWord]});
        if (acting && classifier) classifier->keepForNextText();
        return true;
    } catch (const Abandoned&) {
        return false;
    }
}

void Input::abandon() { throw Abandoned{}; }

void Input::recordIteration(TokenIndex start, const Lexeme* end) const {
    iterations->push_back({start, tokens.indexOf(end)});
}

const Lexeme* Input::reachAhead(const Lexeme* first, std::ptrdiff_t ahead) {
    const TokenIndex index = tokens.indexOf(first);
    tokens.pin(index);
    tokens.reach(index + ahead);
    tokens.unpin();
    return tokens.pointerTo(index);
}

bool Input::fail(TokenIndex at, const TokenKind* wanted, std::size_t count) {
    for (const TokenKind kind : std::span(wanted, count)) fail(at, {nullptr, kind});
    return false;
}

bool Input::fail(TokenIndex at, Expectation expectation) {
    if (at >= failure.at) failure.merge({at, Failure::Cause::unexpected, 1, {expectation}});
    return false;
}

bool Input::fail(TokenIndex at, Failure::Cause cause) {
    failure.merge({at, cause});
    return false;
}

void Input::setTrials(int count) {
    trials_ = count;
    if (classifier) classifier->records = iterations != nullptr && count == 0;
    detourBelow = count != 0 || calls != nullptr || situation_.observer != nullptr ? ~std::uintptr_t{0}
                                                                                   : situation_.stack.limit();
}

void Input::noteCall(const Routine& routine, const Lexeme* first) const {
    if (calls != nullptr && tokens.indexOf(first) == calls->token) [[unlikely]]
        calls->routines.push_back(routine.index);
}

const Lexeme* Input::detour(const Routine& routine, const Lexeme* first, NodeRef node, int occurrence) {
    situation_.progress = first->span;
    situation_.stack.check();
    noteCall(routine, first);
    if (trials_ != 0 && routine.recursive) return remember(routine, first, node);
    if (!acting || situation_.observer == nullptr || routine.isRepetition) return routine(situation_, first, node);
    return situation_.observer->descend(routine, first, node, occurrence);
}

const Lexeme* Input::skim(const Routine& routine, const BracketStep* bracketSteps, const Lexeme* first) {
    if (bracketSteps != nullptr && acting && deferred_.depth() < maxDepthForCounting)
        return countBrackets(tokens, bracketSteps, first);
    situation_.stack.check();
    noteCall(routine, first);
    const bool wasActing = std::exchange(acting, false);
    const bool worthRemembering = routine.recursive && (iterations == nullptr || trials_ != 0);
    Words<1> span{}; // All that a skim writes to a node.
    const Lexeme* const end = worthRemembering ? remember(routine, first, span) : routine(situation_, first, span);
    acting = wasActing;
    return end;
}

const Lexeme* Input::remember(const Routine& routine, const Lexeme* first, NodeRef node) {
    const TokenIndex start = tokens.indexOf(first);
    const Word key = (Word{start} << 32U) | (Word{routine.index} << 16U) | (routine.ranked ? level : 0U);
    if (start <= memo_->lastStart) {
        if (const auto known = memo_->outcomes.find(key);
            known != memo_->outcomes.end() && (!classifier || recallClasses(key, known->second.end))) {
            failure.merge(known->second.failure);
            return known->second.matched ? tokens.pointerTo(known->second.end) : nullptr;
        }
    } else if (memo_->lastStart != 0 && !tokens.holds(memo_->lastStart)) {
        memo_->forget();
    }
    const Failure before = std::exchange(failure, {});
    const Snapshot classes = snapshotOf(classifier.get());
    const Lexeme* const next = routine(situation_, first, node);
    const TokenIndex end = next != nullptr ? tokens.indexOf(next) : 0;
    if (std::max(end, failure.at) >= start + shortestRemembered) {
        memo_->outcomes.insert_or_assign(key, Memo::Outcome{next != nullptr, end, failure});
        if (classifier)
            memo_->classes[key] = {classes.state, next != nullptr ? classifier->state() : classes.state,
                                   classifier->revisions() != classes.revisions};
        memo_->lastStart = std::max(memo_->lastStart, start);
    }
    failure.merge(before);
    return next;
}

/// Whether a remembered skim holds for the classes that names have now. If so, goes on from its end.
bool Input::recallClasses(Word key, TokenIndex end) {
    if (classifier->replays != 0) return true;
    const Memo::Classes& known = memo_->classes.at(key);
    // Outside a trial the tokens will be parsed again as they are left, so each must get its kind.
    if (known.before != classifier->state() || (known.revises && trials_ == 0)) return false;
    classifier->moveTo(known.after, end);
    return true;
}

/// Notes the failure if the tokens from `end` cannot come after the branch.
bool Input::canFollow(const Decision::Candidate& candidate, TokenIndex end) {
    if (!std::ranges::binary_search(candidate.follow, tokens.pointerTo(end)->kind))
        return fail(end, Failure::Cause::unexpected);
    if (candidate.further.empty()) return true;
    if (classifier && std::exchange(memo_->revisionsAtStops, classifier->revisions()) != classifier->revisions())
        memo_->stops.clear();
    Memo::Stop stop{end, 0};
    std::vector<std::pair<const FollowMove*, TokenIndex>> passed;
    while (stop.state != FollowMove::viable) {
        tokens.reach(stop.at);
        const FollowMove* const move = findMove(candidate.further, stop.state, tokens.pointerTo(stop.at)->kind);
        if (move == nullptr) break;
        if (stop.at % followStride == 0 && stop.at - end >= followStride) {
            if (const auto known = memo_->stops.find({move, stop.at}); known != memo_->stops.end()) {
                stop = known->second;
                break;
            }
            passed.emplace_back(move, stop.at);
        }
        stop = {stop.at + 1, move->next};
    }
    for (const auto& place : passed) memo_->stops.emplace(place, stop);
    if (stop.state == FollowMove::viable) return true;
    const auto moves = std::ranges::equal_range(candidate.further, stop.state, {}, &FollowMove::state);
    return fail(stop.at, {nullptr, std::ranges::max(moves, {}, &FollowMove::next).token});
}

unsigned Input::trial(std::span<const Decision::Candidate> candidates, TokenIndex first, Branches branches) {
    const bool wasActing = std::exchange(acting, false);
    setTrials(trials_ + 1);
    tokens.pin(first);
    const Snapshot classes = snapshotOf(classifier.get());
    Failure all = failure;
    const Decision::Candidate* best = nullptr;
    TokenIndex bestEnd = 0;
    bool tied = false;
    const Decision::Candidate* farthest = nullptr;
    TokenIndex farthestEnd = 0;
    for (const Decision::Candidate& candidate : candidates) {
        if (best != nullptr && candidate.avoid && !best->avoid) break;
        // Nothing else fits, so the real parse will show whether the last one does.
        if (best == nullptr && &candidate == &candidates.back() && !(iterations != nullptr && trials_ == 1)) {
            best = &candidate;
            break;
        }
        failure = {};
        const Lexeme* const next = branches.skim(branches.closure, candidate.branch, tokens.pointerTo(first));
        const bool matched = next != nullptr;
        const TokenIndex end = matched ? tokens.indexOf(next) : first;
        if (matched && canFollow(candidate, end)) {
            tied = best != nullptr && (end == bestEnd || (tied && end < bestEnd));
            if (best == nullptr || end > bestEnd) std::tie(best, bestEnd) = std::pair(&candidate, end);
        }
        if (farthest == nullptr || failure.at > farthestEnd)
            std::tie(farthest, farthestEnd) = std::pair(&candidate, failure.at);
        all.merge(failure);
        if (classifier) classifier->rewind(classes.state, classes.revisions, first);
    }
    failure = all;
    tokens.unpin();
    setTrials(trials_ - 1);
    acting = wasActing;
    if (!tied) return (best != nullptr ? best : farthest)->branch;
    failure = {std::max(failure.at, bestEnd), Failure::Cause::ambiguous};
    return Decision::fail;
}

} // namespace agrt
