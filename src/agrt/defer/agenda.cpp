#include <agrt/defer/agenda.hpp>

#include <agrt/eval/evaluator.hpp>

namespace agrt {

namespace {

constexpr std::size_t framesAhead = 2;

/// With the lists that follow it.
constexpr std::size_t linesOfAFrame = 12;

} // namespace

const Lexeme* Agenda::begin(Deferred& frame, const Steps& steps, const Lexeme* first) {
    TokenWindow& tokens = evaluator_.input.tokens;
    const TokenIndex index = tokens.indexOf(first);
    if (incomplete_++ == 0) tokens.pin(index);
    const std::size_t bytes = (static_cast<std::size_t>(steps.count) + 7) / 8 * 8;
    frame.states = static_cast<Deferred::State*>(evaluator_.scratch.allocate(bytes));
    std::fill_n(frame.states, bytes, Deferred::State::waiting);
    frame.steps = &steps;
    frame.first = index;
    frame.outer = evaluator_.scopes.current();
    return tokens.pointerTo(index);
}

void Agenda::define(Entry entry, Deferred& frame, const std::int16_t* steps) {
    recordOf(entry).definition = new (evaluator_.scratch.allocate(sizeof(Definition))) Definition{&frame, steps};
    unforced_.push_back({&recordOf(entry), &frame});
}

void Agenda::run(Deferred& frame, int first, int end) {
    evaluator_.progress = frame.span;
    evaluator_.stack.check();
    if (frame.heritage->parent != nullptr) {
        ++frame.running;
        force(*frame.heritage->parent, frame.heritage->step);
        --frame.running;
    }
    const NodeId node = std::exchange(evaluator_.node, frame.node);
    const Heritage* const outerCollector = std::exchange(collector, nullptr);
    frame.steps->run(evaluator_, frame, first, end);
    collector = outerCollector;
    evaluator_.node = node;
    evaluator_.scratch.protect();
}

void Agenda::settle(Deferred& frame) {
    prefetchLines(&frame, 2 * linesOfAFrame);
    forceDefinitions();
    run(frame, 0, frame.steps->urgent);
    if (frame.steps->urgent == frame.steps->count)
        complete(frame);
    else
        waiting_.push_back(&frame);
    drain();
}

void Agenda::complete(Deferred& frame) {
    if (frame.steps->urgent != frame.steps->count) run(frame, frame.steps->urgent, frame.steps->count);
    frame.complete = true;
    if (--incomplete_ != 0) return;
    unforced_.clear();
    nextUnforced_ = 0;
    evaluator_.input.tokens.unpin();
    evaluator_.scratch.unprotect();
}

// Entries and lazy parts come before the checks that read them. That keeps those from recursing deeply, and gives a
// cycle its path.
void Agenda::forceDefinitions() {
    if (definitions_ != 0) return;
    while (nextUnforced_ < unforced_.size()) {
        const auto [entry, frame] = unforced_[nextUnforced_++];
        if (nextUnforced_ + 2 * framesAhead < unforced_.size()) prefetchDefinitions();
        if (frame->complete) continue;
        for (const int attribute : evaluator_.language.namespaces[entry->space].attributes)
            if (entry->attributes()[attribute] == pendingWord) compute(*entry, attribute);
    }
    while (nextLazy_ < lazies_.size()) {
        const std::size_t lazy = nextLazy_++;
        if (lazies_[lazy].frame != nullptr && lazies_[lazy].frame->running == 0) compute(lazy);
    }
}

// The frames of a large file have left the cache by the time that they run.
void Agenda::prefetchDefinitions() const {
    const auto [entry, frame] = unforced_[nextUnforced_ + 2 * framesAhead];
    prefetchLines(entry, 2);
    prefetchLines(frame, linesOfAFrame);
    prefetchLines(evaluator_.input.tokens.pointerTo(unforced_[nextUnforced_ + framesAhead].frame->first), 4);
}

void Agenda::drain() {
    if (definitions_ != 0 || draining_) return;
    draining_ = true;
    while (hasWaitingFrames()) {
        forceDefinitions();
        complete(*waiting_[nextWaiting_++]);
    }
    drained_ += waiting_.size();
    waiting_.clear();
    nextWaiting_ = 0;
    draining_ = false;
}

void Agenda::endDefinition() {
    --definitions_;
    const Within stay(evaluator_.scopes, evaluator_.scopes.current());
    drain();
}

// A text reads what is deferred as any rule does, so that it does not depend on what was read before. But a cycle that
// only the message of an error closes is no second mistake.
template <class Compute>
Word Agenda::demand(const Deferred& frame, int step, const Compute& compute) {
    Reporter& reporter = evaluator_.reporter;
    const Within stay(evaluator_.scopes, evaluator_.scopes.current());
    if (!reporter.isWording()) [[likely]]
        return compute();
    if (reporter.purpose() == Reporter::Purpose::inspection) return 0;
    if (reporter.isMuted() && frame.states[step] == Deferred::State::running) return 0;
    const std::size_t outer = std::exchange(depthOfError_, reporter.isMuted() ? depth_ : depthOfError_);
    const Reporter::Aside aside(reporter);
    const Word value = compute();
    depthOfError_ = outer;
    return value;
}

Word Agenda::forceAttribute(EntryRecord& entry, int attribute, Span here) {
    if (evaluator_.reporter.purpose() == Reporter::Purpose::inspection) return 0;
    const NamespaceInfo& space = evaluator_.language.namespaces[entry.space];
    if (std::ranges::find(space.attributes, attribute) == space.attributes.end()) {
        const std::string_view name = evaluator_.language.entryAttributes[attribute].name;
        evaluator_.reporter.ruleFailed(here, "an entry of " + std::string(space.name) + " has no " + std::string(name));
        return 0;
    }
    if (entry.definition == nullptr) {
        const std::string name(evaluator_.texts.text(entry.name));
        evaluator_.reporter.error(here, "cycle",
                                  "'" + name + "' is defined in terms of itself: " + name + " -> " + name);
        return 0;
    }
    return demand(*entry.definition->frame, entry.definition->steps[attribute],
                  [&] { return compute(entry, attribute); });
}

Word Agenda::compute(EntryRecord& entry, int attribute) {
    ++definitions_;
    const Forcing forcing{&entry, depth_, forcing_};
    forcing_ = &forcing;
    force(*entry.definition->frame, entry.definition->steps[attribute]);
    forcing_ = forcing.outer;
    --definitions_;
    Word& value = entry.attributes()[attribute];
    // Still pending after a cycle, which must not be reported again.
    if (value == pendingWord) evaluator_.leaveUndefined(entryFor(&entry), attribute, "it is needed too early");
    return value;
}

Word Agenda::promise(Deferred& frame, int step) {
    lazies_.push_back({0, &frame, step});
    return lazies_.size() - 1;
}

Word Agenda::promiseKept(const SortInfo& sort, Word value) {
    evaluator_.types.enclose(sort, value);
    lazies_.push_back({evaluator_.types.keep(sort, value), nullptr, 0});
    return lazies_.size() - 1;
}

void Agenda::fulfil(Word lazy, const SortInfo& sort, Word value) {
    evaluator_.types.enclose(sort, value);
    lazies_[lazy] = {evaluator_.types.keep(sort, value), nullptr, 0};
}

Word Agenda::forceLazy(Word lazy) {
    return demand(*lazies_[lazy].frame, lazies_[lazy].step, [&] { return compute(lazy); });
}

// Indexed only when asked, so that a spec that never generalizes pays nothing.
bool Agenda::owesWorkIn(Span span) {
    if (lazies_.size() == 1 && waiting_.empty()) return false;
    for (; indexedLazies_ < lazies_.size(); ++indexedLazies_)
        if (const Deferred* const frame = lazies_[indexedLazies_].frame)
            owed_.emplace(frame->span.begin, Owed{indexedLazies_, true});
    const std::size_t firstWaiting = drained_ + nextWaiting_;
    for (indexedFrames_ = std::max(indexedFrames_, firstWaiting); indexedFrames_ < drained_ + waiting_.size();
         ++indexedFrames_)
        owed_.emplace(waiting_[indexedFrames_ - drained_]->span.begin, Owed{indexedFrames_, false});
    for (auto each = owed_.lower_bound(span.begin); each != owed_.end() && each->first < span.end;
         each = owed_.erase(each)) {
        const auto [number, isLazy] = each->second;
        if (isLazy ? lazies_[number].frame != nullptr : number >= firstWaiting) return true;
    }
    return false;
}

Word Agenda::compute(Word lazy) {
    ++definitions_;
    force(*lazies_[lazy].frame, lazies_[lazy].step);
    --definitions_;
    lazies_[lazy].frame = nullptr;
    return lazies_[lazy].value;
}

void Agenda::reportCycle(Deferred& frame, int step) {
    constexpr std::size_t longestPath = 20;
    std::size_t start = depth_ - 1;
    for (const Running* each = running_; each->frame != &frame || each->step != step; each = each->outer) --start;
    evaluator_.reporter.expectError(frame.span, "this is defined in terms of itself");
    if (start < depthOfError_) return;
    // The entries that were asked for since the step began; the last of them leads back to it.
    std::vector<const EntryRecord*> path;
    for (const Forcing* each = forcing_; each != nullptr && each->depth > start; each = each->outer)
        if (path.empty() || path.back() != each->entry) path.push_back(each->entry);
    // The steps that follow a cycle may go round it again, through lazy parts alone.
    if (std::exchange(frame.cyclic, true) && path.empty()) return;
    if (path.empty()) return evaluator_.reporter.error(frame.span, "cycle", "this is defined in terms of itself");
    std::ranges::reverse(path);
    std::ranges::rotate(path, std::ranges::min_element(path, {}, [](auto* entry) { return entry->span.begin; }));

    const std::string first(evaluator_.texts.text(path.front()->name));
    std::string message = "'" + first + "' is defined in terms of itself: ";
    for (const EntryRecord* entry : std::span(path).first(std::min(path.size(), longestPath)))
        message += std::string(evaluator_.texts.text(entry->name)) + " -> ";
    evaluator_.reporter.error(path.front()->span, "cycle",
                              message + (path.size() > longestPath ? "... -> " : "") + first);
}

} // namespace agrt
