#include <agrt/defer/agenda.hpp>

#include <boost/container/small_vector.hpp>

namespace agrt {

namespace {

constexpr std::size_t framesAhead = 2;

/// With the lists that follow it.
constexpr std::size_t linesOfAFrame = 6;

} // namespace

const Lexeme* Agenda::holdTokens(const Lexeme* first) {
    if (incomplete_++ != 0) return first;
    const TokenIndex index = input_.tokens.indexOf(first);
    input_.tokens.pin(index);
    return input_.tokens.pointerTo(index);
}

void Agenda::end(Deferred& frame) {
    frame.observed = situation_.node;
    situation_.scratch.protect();
}

inline void Agenda::run(Deferred& frame, int step) {
    situation_.progress = frame.node().span();
    situation_.stack.check();
    frame.state(step) = Deferred::State::running;
    const Running running{&frame, step, running_};
    running_ = &running;
    ++depth_;
    situation_.observer != nullptr ? runObserved(frame, step) : frame.plan->run(situation_, frame, step);
    --depth_;
    running_ = running.outer;
    frame.state(step) = Deferred::State::done;
    situation_.scratch.protect();
}

// A step sets only the globals that its children read, and the observer must not take the others for theirs.
[[gnu::noinline]] void Agenda::runObserved(Deferred& frame, int step) {
    const std::span<Word> globals = situation_.globals;
    const boost::container::small_vector<Word, 16> saved(globals.begin(), globals.end());
    std::ranges::fill(globals, pendingWord);
    const NodeId node = std::exchange(situation_.node, frame.observed);
    frame.plan->run(situation_, frame, step);
    situation_.node = node;
    std::ranges::copy(saved, globals.begin());
}

void Agenda::showInputs(Deferred& frame) {
    const std::span<Word> globals = situation_.globals;
    for (std::size_t i = 0; i < situation_.language.inherited.size(); ++i) {
        const InputSource source = frame.isAlone ? InputSource{} : sourceOf(frame, i, globals.size());
        if (frame.isAlone || (source.step >= 0 && frame.parent->state(source.step) == Deferred::State::done))
            globals[i] = input(frame, i, globals.size());
    }
}

void Agenda::force(Deferred& frame, int step) {
    if (frame.state(step) == Deferred::State::running) return reportCycle(frame, step);
    ++batch_.definitions;
    run(frame, step);
    --batch_.definitions;
}

void Agenda::settle(Deferred& frame) {
    prefetchLines(&frame, 2 * linesOfAFrame);
    if (!batch_.first.empty()) runFirstSteps();
    forceDefinitions();
    run(frame, FramePlan::awaited);
    if (frame.plan->hasRemaining) {
        batch_.waiting.push_back(&frame);
        ++waitingCount_;
    } else {
        complete(frame);
    }
    drain();
}

[[gnu::noinline]] void Agenda::runFirstSteps() {
    for (const auto& [frame, step] : std::exchange(batch_.first, {})) need(*frame, step);
}

Deferred& Agenda::standAlone(NodeRef node) {
    Deferred& frame = frameOf(node);
    // One more, so that `awaitNames` has something to read.
    auto* const globals =
        static_cast<Word*>(situation_.scratch.allocate(situation_.globals.size_bytes() + sizeof(Word)));
    std::ranges::copy(situation_.globals, globals);
    situation_.scratch.protect();
    frame.globals = globals;
    frame.isAlone = true;
    return frame;
}

void Agenda::settleAlone(NodeRef node) {
    Deferred& frame = standAlone(node);
    settle(frame);
    scopes_.enter(frame.outer);
}

void Agenda::settleTop(NodeRef node) {
    if (!holdsTop) return settleAlone(node);
    Deferred& frame = standAlone(node);
    // Other files may look its names up before it is settled.
    const Within stay(scopes_, scopes_.current());
    runFirstSteps();
    heldTop = &frame;
}

void Agenda::keepFrames() {
    ++incomplete_;
    ++waitingCount_;
}

void Agenda::releaseFrames() {
    --waitingCount_;
    endIncomplete();
}

void Agenda::beginBatch(Batch& batch) {
    batch.nextLazy = batch.indexedLazies = lazies_.size();
    std::swap(batch, batch_);
}

void Agenda::complete(Deferred& frame) {
    if (frame.plan->hasRemaining) run(frame, FramePlan::remaining);
    frame.isComplete = true;
    endIncomplete();
}

inline void Agenda::endIncomplete() {
    if (--incomplete_ != 0) return;
    batch_.unforced.clear();
    batch_.nextUnforced = 0;
    input_.tokens.unpin();
    situation_.scratch.unprotect();
}

// Entries and lazy parts come before the checks that read them. That keeps those from recursing deeply, and gives a
// cycle its path.
void Agenda::forceDefinitions() {
    if (batch_.definitions != 0) return;
    while (batch_.nextUnforced < batch_.unforced.size()) {
        const auto [entry, frame] = batch_.unforced[batch_.nextUnforced++];
        if (batch_.nextUnforced + 2 * framesAhead < batch_.unforced.size()) prefetchDefinitions();
        if (frame->isComplete) continue;
        for (const int attribute : situation_.language.namespaces[entry->space].attributes)
            if (entry->attributes()[attribute] == pendingWord) compute(*entry, attribute);
    }
    while (batch_.nextLazy < lazies_.size()) {
        const std::size_t lazy = batch_.nextLazy++;
        if (lazies_[lazy].frame != nullptr) compute(lazy);
    }
}

// The frames of a large file have left the cache by the time that they run.
void Agenda::prefetchDefinitions() const {
    const auto [entry, frame] = batch_.unforced[batch_.nextUnforced + 2 * framesAhead];
    prefetchLines(entry, 2);
    prefetchLines(frame, linesOfAFrame);
}

void Agenda::drain() {
    if (batch_.definitions != 0 || batch_.draining) return;
    batch_.draining = true;
    while (batch_.nextWaiting != batch_.waiting.size()) {
        forceDefinitions();
        --waitingCount_;
        complete(*batch_.waiting[batch_.nextWaiting++]);
    }
    batch_.drained += batch_.waiting.size();
    batch_.waiting.clear();
    batch_.nextWaiting = 0;
    batch_.draining = false;
}

void Agenda::endDefinition() {
    --batch_.definitions;
    const Within stay(scopes_, scopes_.current());
    drain();
}

// A text reads what is deferred as any rule does, so that it does not depend on what was read before. But a cycle that
// only the message of an error closes is no second mistake.
template <class Compute>
Word Agenda::demand(Deferred& frame, int step, const Compute& compute) {
    if (!reporter_.isWording()) [[likely]]
        return compute();
    if (reporter_.purpose() == Reporter::Purpose::inspection) return 0;
    if (reporter_.isMuted() && frame.state(step) == Deferred::State::running) return 0;
    const std::size_t outer = std::exchange(depthOfError_, reporter_.isMuted() ? depth_ : depthOfError_);
    const Reporter::Aside aside(reporter_);
    const Word value = compute();
    depthOfError_ = outer;
    return value;
}

void Agenda::forceForRule(Deferred& frame, int step) {
    demand(frame, step, [&] { return force(frame, step), Word{}; });
}

Word Agenda::forceOutput(Deferred& frame, std::size_t word) {
    forceForRule(frame, frame.plan->outputs[word]);
    // Still pending within a cycle.
    return frame.node().words()[word] != pendingWord ? frame.node().words()[word] : 0;
}

int Agenda::stepFor(const EntryRecord& entry, int attribute) const {
    return entry.frame->plan->definitions[entry.declaration * situation_.language.entryAttributes.size() + attribute];
}

Word Agenda::forceAttribute(EntryRecord& entry, int attribute, Span here) {
    if (reporter_.purpose() == Reporter::Purpose::inspection) return 0;
    const NamespaceInfo& space = situation_.language.namespaces[entry.space];
    if (std::ranges::find(space.attributes, attribute) == space.attributes.end()) {
        const std::string_view name = situation_.language.entryAttributes[attribute].name;
        reporter_.ruleFailed(here, "an entry of " + std::string(space.name) + " has no " + std::string(name));
        return 0;
    }
    if (entry.frame == nullptr) {
        if (!cyclesAreReal) throw CycleMayBeFalse{};
        const std::string name(texts_.text(entry.name));
        reporter_.error(here, "cycle", "'" + name + "' is defined in terms of itself: " + name + " -> " + name);
        return 0;
    }
    const Within stay(scopes_, scopes_.current());
    return demand(*entry.frame, stepFor(entry, attribute), [&] { return compute(entry, attribute); });
}

Word Agenda::compute(EntryRecord& entry, int attribute) {
    const Forcing forcing{&entry, depth_, forcing_};
    forcing_ = &forcing;
    need(*entry.frame, stepFor(entry, attribute));
    forcing_ = forcing.outer;
    Word& value = entry.attributes()[attribute];
    // Still pending after a cycle, which must not be reported again.
    if (value == pendingWord) reporter_.leaveUndefined(entryFor(&entry), attribute, "it is needed too early");
    return value;
}

Word Agenda::promise(Deferred& frame, int step) {
    lazies_.push_back({0, &frame, step});
    return lazies_.size() - 1;
}

Word Agenda::promiseKept(const SortInfo& sort, Word value) {
    types_.enclose(sort, value);
    lazies_.push_back({types_.keep(sort, value), nullptr, 0});
    return lazies_.size() - 1;
}

void Agenda::fulfil(Word lazy, const SortInfo& sort, Word value) {
    types_.enclose(sort, value);
    lazies_[lazy] = {types_.keep(sort, value), nullptr, 0};
}

Word Agenda::forceLazy(Word lazy) {
    const Within stay(scopes_, scopes_.current());
    return demand(*lazies_[lazy].frame, lazies_[lazy].step, [&] { return compute(lazy); });
}

// Indexed only when asked, so that a spec that never generalizes pays nothing.
bool Agenda::owesWorkIn(Span span) {
    if (lazies_.size() == 1 && batch_.waiting.empty()) return false;
    for (; batch_.indexedLazies < lazies_.size(); ++batch_.indexedLazies)
        if (const Deferred* const frame = lazies_[batch_.indexedLazies].frame)
            batch_.owed.emplace(frame->node().span().begin, Batch::Owed{batch_.indexedLazies, true});
    const std::size_t firstWaiting = batch_.drained + batch_.nextWaiting;
    for (batch_.indexedFrames = std::max(batch_.indexedFrames, firstWaiting);
         batch_.indexedFrames < batch_.drained + batch_.waiting.size(); ++batch_.indexedFrames)
        batch_.owed.emplace(batch_.waiting[batch_.indexedFrames - batch_.drained]->node().span().begin,
                            Batch::Owed{batch_.indexedFrames, false});
    for (auto each = batch_.owed.lower_bound(span.begin); each != batch_.owed.end() && each->first < span.end;
         each = batch_.owed.erase(each)) {
        const auto [number, isLazy] = each->second;
        if (isLazy ? lazies_[number].frame != nullptr : number >= firstWaiting) return true;
    }
    return false;
}

Word Agenda::compute(Word lazy) {
    need(*lazies_[lazy].frame, lazies_[lazy].step);
    lazies_[lazy].frame = nullptr;
    return lazies_[lazy].value;
}

/// "T.type -> a lazy part of id.type -> T.type"
std::string Agenda::stepsSince(std::size_t start) const {
    std::vector<std::string_view> names;
    for (const Running* each = running_; names.size() < depth_ - start; each = each->outer)
        names.push_back(each->frame->plan->stepNames[each->step]);
    std::ranges::reverse(names);
    std::erase(names, "");
    std::string path;
    for (const std::string_view name : std::span(names).first(std::min(names.size(), maxPathShown)))
        path += std::string(name) + " -> ";
    return path + (names.size() > maxPathShown ? "... -> " : "") + std::string(names.empty() ? "" : names.front());
}

void Agenda::reportCycle(Deferred& frame, int step) {
    if (!cyclesAreReal) throw CycleMayBeFalse{};
    std::size_t start = depth_ - 1;
    for (const Running* each = running_; each->frame != &frame || each->step != step; each = each->outer) --start;
    reporter_.expectError(frame.node().span(), "this is defined in terms of itself");
    if (start < depthOfError_) return;
    // The entries that were asked for since the step began; the last of them leads back to it.
    std::vector<const EntryRecord*> path;
    for (const Forcing* each = forcing_; each != nullptr && each->depth > start; each = each->outer)
        if (path.empty() || path.back() != each->entry) path.push_back(each->entry);
    // The steps that follow a cycle may go round it again, through lazy parts alone.
    if (frame.isCyclic && path.empty()) return;
    frame.isCyclic = true;
    if (path.empty())
        return reporter_.error(frame.node().span(), "cycle",
                               "this is defined in terms of itself: " + stepsSince(start));
    std::ranges::reverse(path);
    std::ranges::rotate(path, std::ranges::min_element(path, {}, [](auto* entry) { return entry->span.begin; }));

    const std::string first(texts_.text(path.front()->name));
    std::string message = "'" + first + "' is defined in terms of itself: ";
    for (const EntryRecord* entry : std::span(path).first(std::min(path.size(), maxPathShown)))
        message += std::string(texts_.text(entry->name)) + " -> ";
    reporter_.error(path.front()->span, "cycle", message + (path.size() > maxPathShown ? "... -> " : "") + first);
}

} // namespace agrt
