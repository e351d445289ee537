#pragma once

#include <agrt/defer/deferred.hpp>
#include <agrt/names/records.hpp>

#include <map>

namespace agrt {

/// Runs the steps of deferred productions: on demand, and the rest as soon as no definition is under way. While any
/// frame is incomplete, its tokens and the scratch arena are held.
class Agenda {
public:
    explicit Agenda(Evaluator& evaluator) : evaluator_(evaluator) {}

    /// Set while a child is parsed whose frames its parent will run, so that hoisted names are all declared first.
    const Heritage* collector = nullptr;
    /// The frame that was parsed last for a collector.
    Deferred* collected = nullptr;

    /// Starts a zeroed frame whose production starts at the token, and gives where that token now is.
    const Lexeme* begin(Deferred& frame, const Steps& steps, const Lexeme* first);
    /// Lets reads of the entry's attributes run the steps that define them.
    void define(Entry entry, Deferred& frame, const std::int16_t* steps);
    /// Runs the frame's urgent steps, and the rest now or later. It leaves any scope current: a step enters the scope
    /// that it needs and stays there, for going back after each would take quadratic time.
    void settle(Deferred& frame);
    /// For Steps::run: calls `body` as the step, unless that has begun already.
    template <class Body>
    void runStep(Deferred& frame, int step, const Body& body) {
        if (frame.states[step] == Deferred::State::running) return reportCycle(frame, step);
        frame.states[step] = Deferred::State::running;
        ++frame.running;
        const Running running{&frame, step, running_};
        running_ = &running;
        ++depth_;
        body();
        --depth_;
        running_ = running.outer;
        --frame.running;
        frame.states[step] = Deferred::State::done;
    }
    [[gnu::noinline]] Word forceAttribute(EntryRecord& entry, int attribute, Span here);

    // A lazy part is stored as the index that these give.
    Word promise(Deferred& frame, int step);
    Word promiseKept(const SortInfo& sort, Word value);
    void fulfil(Word lazy, const SortInfo& sort, Word value);
    Word lazyValue(Word lazy) { return lazies_[lazy].frame == nullptr ? lazies_[lazy].value : forceLazy(lazy); }

    /// Whether a lazy part within the span, or a check that waits for one, has yet to run.
    bool owesWorkIn(Span span);

    /// Between these, an entry of a production that is not deferred is visible but not yet defined.
    void beginDefinition() { ++definitions_; }
    void endDefinition();

    /// How many steps are running inside one another.
    [[nodiscard]] std::size_t depth() const { return depth_; }
    [[nodiscard]] bool hasWaitingFrames() const { return nextWaiting_ != waiting_.size(); }

private:
    struct Lazy {
        Word value;
        Deferred* frame;
        int step;
    };
    struct Running {
        const Deferred* frame;
        int step;
        const Running* outer;
    };
    struct Owed {
        std::size_t number; ///< Of a lazy part, or of a frame among all that have waited.
        bool isLazy;
    };
    struct Unforced {
        EntryRecord* entry;
        const Deferred* frame;
    };

    void force(Deferred& frame, int step) {
        if (frame.states[step] != Deferred::State::done) run(frame, step, step + 1);
    }
    void run(Deferred& frame, int first, int end);
    void complete(Deferred& frame);
    void forceDefinitions();
    void prefetchDefinitions() const;
    void drain();
    template <class Compute>
    Word demand(const Deferred& frame, int step, const Compute& compute);
    Word forceLazy(Word lazy);
    Word compute(EntryRecord& entry, int attribute);
    Word compute(Word lazy);
    [[gnu::cold]] void reportCycle(Deferred& frame, int step);

    /// An entry whose attribute is being computed.
    struct Forcing {
        const EntryRecord* entry;
        std::size_t depth; ///< How many steps were running when it began.
        const Forcing* outer;
    };

    Evaluator& evaluator_;
    int incomplete_ = 0;
    int definitions_ = 0;
    bool draining_ = false;
    LargeVector<Lazy> lazies_{Lazy{}};
    std::size_t nextLazy_ = 1;
    LargeVector<Unforced> unforced_;
    std::size_t nextUnforced_ = 0;
    std::vector<Deferred*> waiting_;
    std::size_t nextWaiting_ = 0;
    std::size_t drained_ = 0;                 ///< How many frames have left `waiting_`.
    std::multimap<std::uint32_t, Owed> owed_; ///< By the start of the frame.
    std::size_t indexedLazies_ = 0;
    std::size_t indexedFrames_ = 0;
    const Running* running_ = nullptr; ///< The innermost.
    std::size_t depth_ = 0;
    std::size_t depthOfError_ = 0;     ///< How many steps were running when the message of an error asked for a value.
    const Forcing* forcing_ = nullptr; ///< The innermost.
};

} // namespace agrt
