#include <agrt/parse/classifier.hpp>

#include <algorithm>

namespace agrt {

namespace {
std::uint64_t endsBefore(const Lexeme& next) { return 2 * std::uint64_t{next.span.begin}; }
std::uint64_t beginsAt(const Lexeme& first) { return endsBefore(first) + 1; }
} // namespace

Classifier::Classifier(const Classification& spec, TokenWindow& tokens)
    : classAfter_(spec.classAfter), plain_(spec.plain), tokens_(tokens), classes_(spec) {}

void Classifier::start(bool withActions) {
    if (withActions) {
        settled_ = 0;
        history_.clear();
    }
    if (records) history_.erase(std::ranges::upper_bound(history_, settledPlace_, {}, &Moment::place), history_.end());
    replays = 0;
    nameless_ = {};
    state_ = stateAt(settledPlace_);
    classes_.moveTo(state_.version);
    tokens_.classifyWith(classes_, settled_);
}

const Lexeme* Classifier::beginSlowly(Roles roles, const Lexeme* first, Begun& begun) {
    if (replays != 0) return first;
    const TokenIndex index = tokens_.indexOf(first);
    begun.before = index < settled_ ? stateAt(endsBefore(*first)) : state_;
    if (index >= settled_) {
        State next = state_;
        if (roles.resumes) next.version = classes_.withChanges(next.resumeFrom, next.resumeTo);
        if (roles.holdsMark) next.mark = endOfFile;
        if (roles.declares) next = {.version = next.version, .mark = next.mark, .awaitsScope = 1};
        change(next, index, beginsAt(*first));
    }
    if (roles.declares) findName(index, begun);
    return tokens_.pointerTo(index);
}

/// Now, because by the end of a long phrase the window has dropped it.
void Classifier::findName(TokenIndex first, Begun& begun) {
    TokenIndex at = nameless_.first <= first ? std::max(first, nameless_.second) : first;
    tokens_.pin(first);
    for (;; ++at) {
        tokens_.reach(at);
        const TokenKind kind = tokens_.pointerTo(at)->kind;
        if (kind == endOfFile || classes_.isName(kind)) break;
    }
    tokens_.unpin();
    nameless_ = {first, at};
    begun.name = tokens_.pointerTo(at)->name;
    begun.nameAt = at;
}

void Classifier::endSlowly(Roles roles, const Begun& begun, const Lexeme* next) {
    const TokenIndex index = tokens_.indexOf(next);
    if (replays != 0 || index <= settled_) return;
    const State& before = begun.before;
    State after = state_;
    if (roles.isMark && classAfter_[next[-1].kind] != endOfFile) after.mark = classAfter_[next[-1].kind];
    if (roles.isScope) {
        after = {before.version, before.resumeFrom, before.resumeTo, after.mark};
        if (before.awaitsScope != 0 && state_.version != before.version)
            std::tie(after.resumeFrom, after.resumeTo) = std::pair(before.version, state_.version);
    }
    if (roles.declares && begun.nameAt < index) {
        classes_.moveTo(after.version);
        after.version = classes_.with(begun.name, after.mark != endOfFile ? after.mark : plain_);
        classes_.moveTo(state_.version);
    }
    if (roles.holdsMark) after.mark = before.mark;
    change(after, index, endsBefore(*next));
}

void Classifier::change(const State& state, TokenIndex next, Place place) {
    if (records && state != state_) history_.push_back({place, state});
    moveTo(state, next);
}

void Classifier::moveTo(const State& state, TokenIndex next) {
    const bool isRevised = state.version != state_.version;
    state_ = state;
    if (isRevised) revise(next);
}

void Classifier::rewind(const State& state, std::size_t revisions, TokenIndex first) {
    state_ = state;
    if (revisions != revisions_) revise(first);
}

void Classifier::revise(TokenIndex next) {
    ++revisions_;
    classes_.moveTo(state_.version);
    tokens_.classifyFrom(next);
}

void Classifier::settle(TokenIndex count, const Lexeme& next) {
    settled_ = count;
    settledPlace_ = endsBefore(next);
}

void Classifier::classifyAsRecorded(std::span<Lexeme> tokens) {
    for (Lexeme& token : tokens) {
        classes_.moveTo(stateAt(beginsAt(token)).version);
        classes_.classify({&token, 1});
    }
}

const Classifier::State& Classifier::stateAt(Place place) const {
    const auto later = std::ranges::upper_bound(history_, place, {}, &Moment::place);
    return later == history_.begin() ? root_ : later[-1].state;
}

} // namespace agrt
