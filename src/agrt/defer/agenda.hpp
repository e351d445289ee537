#pragma once

#include <agrt/defer/deferred.hpp>
#include <agrt/defer/item_input.hpp>
#include <agrt/names/scopes.hpp>
#include <agrt/parse/input.hpp>

#include <map>

namespace agrt {

/// Thrown where cycles may be false, so that the exact checker starts again.
struct CycleMayBeFalse {};

/// Runs the steps of deferred productions: on demand, and the rest as soon as no definition is under way. While any
/// frame is incomplete, its tokens and the scratch arena are held.
class Agenda final : public DeferredWork {
public:
    Agenda(Situation& situation, NameTable& texts, Input& input, TypeTable& types, Reporter& reporter, Scopes& scopes)
        : situation_(situation), texts_(texts), input_(input), types_(types), reporter_(reporter), scopes_(scopes) {}

    bool cyclesAreReal = true;

    /// For a frame that starts at the token. Gives where that token now is.
    const Lexeme* holdTokens(const Lexeme* first);
    /// The frame is parsed.
    void end(Deferred& frame);

    /// Lets reads of the entry's attributes run the steps that define them.
    void define(Entry entry, Deferred& frame, std::uint16_t declaration) {
        defineOnDemand(entry, frame, declaration);
        batch_.unforced.push_back({&recordOf(entry), &frame});
    }
    /// The same, but they do not come before the checks.
    static void defineOnDemand(Entry entry, Deferred& frame, std::uint16_t declaration) {
        recordOf(entry).frame = &frame;
        recordOf(entry).declaration = declaration;
    }
    /// For a step that computes names, and looks none up. It runs before any other, so that all names exist.
    void runFirst(Deferred& frame, int step) { batch_.first.emplace_back(&frame, step); }

    /// Runs the steps that the frame's parent waits for, and the rest now or later. It leaves any scope current: a step
    /// enters the scope that it needs and stays there, for going back after each would take quadratic time.
    void settle(Deferred& frame);
    /// Runs a frame whose parent has none. It takes its inputs from the globals, and the scope stays.
    void settleAlone(NodeRef node);
    void settleTop(NodeRef node) override;

    /// In a project, the frame of a whole file is not settled when it is parsed, but left in `heldTop`.
    bool holdsTop = false;
    Deferred* heldTop = nullptr;
    /// Between these, all frames and entries stay, since a file that is held may yet ask for them.
    void keepFrames();
    void releaseFrames();

    /// The work that one file has put off. Each file has its own, so that none runs another's rules unasked.
    struct Batch {
        struct Owed {
            std::size_t number; ///< Of a lazy part, or of a frame among all that have waited.
            bool isLazy;
        };
        struct Unforced {
            EntryRecord* entry;
            const Deferred* frame;
        };

        int definitions = 0;
        bool draining = false;
        std::size_t nextLazy = 1;
        LargeVector<Unforced> unforced;
        std::size_t nextUnforced = 0;
        std::vector<std::pair<Deferred*, int>> first;
        std::vector<Deferred*> waiting;
        std::size_t nextWaiting = 0;
        std::size_t drained = 0;                 ///< How many frames have left `waiting`.
        std::multimap<std::uint32_t, Owed> owed; ///< By the start of the frame.
        std::size_t indexedLazies = 0;
        std::size_t indexedFrames = 0;
    };
    void beginBatch(Batch& batch);
    void endBatch(Batch& batch) { std::swap(batch, batch_); }

    /// Runs a step unless it has run.
    void need(Deferred& frame, int step) {
        if (frame.state(step) != Deferred::State::done) force(frame, step);
    }

    /// One of the `count` globals, as the frame's parent gives it.
    Word input(Deferred& frame, std::size_t global, std::size_t count) {
        if (frame.isAlone) return frame.globals[global];
        const InputSource source = sourceOf(frame, global, count);
        if (frame.parent->state(source.step) != Deferred::State::done) forceForRule(*frame.parent, source.step);
        const Word* const words = frame.parent->allWords();
        return source.items == 0 ? words[source.word]
                                 : inputFor({words[source.word]}, {words[source.items]}, frame.node()).bits;
    }

    void awaitNames(Deferred& frame, std::size_t count) { input(frame, frame.isAlone ? 0 : count, count); }
    void showInputs(Deferred& frame);

    Word forceOutput(Deferred& frame, std::size_t word);

    // A lazy part is stored as the index that these give.
    Word promise(Deferred& frame, int step);
    Word promiseKept(const SortInfo& sort, Word value);
    void fulfil(Word lazy, const SortInfo& sort, Word value);
    Word lazyValue(Word lazy) override {
        return lazies_[lazy].frame == nullptr ? lazies_[lazy].value : forceLazy(lazy);
    }

    bool owesWorkIn(Span span) override;

    /// Between these, an entry of a production that is not deferred is visible but not yet defined.
    void beginDefinition() { ++batch_.definitions; }
    void endDefinition();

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

    Deferred& standAlone(NodeRef node);
    void endIncomplete();

    static InputSource sourceOf(const Deferred& frame, std::size_t global, std::size_t count) {
        return frame.parent->plan->inputs[frame.occurrence * (count + 1) + global];
    }

    /// Runs a step on demand, which counts as a definition.
    void force(Deferred& frame, int step);
    /// The same from a rule that may be wording a message.
    void forceForRule(Deferred& frame, int step);
    Word forceAttribute(EntryRecord& entry, int attribute, Span here) override;
    void run(Deferred& frame, int step);
    void runObserved(Deferred& frame, int step);
    void complete(Deferred& frame);
    void runFirstSteps();
    void forceDefinitions();
    void prefetchDefinitions() const;
    void drain();
    template <class Compute>
    Word demand(Deferred& frame, int step, const Compute& compute);
    Word forceLazy(Word lazy);
    [[nodiscard]] int stepFor(const EntryRecord& entry, int attribute) const;
    Word compute(EntryRecord& entry, int attribute);
    Word compute(Word lazy);
    [[gnu::cold]] void reportCycle(Deferred& frame, int step);
    [[nodiscard]] std::string stepsSince(std::size_t start) const;

    /// An entry whose attribute is being computed.
    struct Forcing {
        const EntryRecord* entry;
        std::size_t depth; ///< How many steps were running when it began.
        const Forcing* outer;
    };

    Situation& situation_;
    NameTable& texts_;
    Input& input_;
    TypeTable& types_;
    Reporter& reporter_;
    Scopes& scopes_;
    int incomplete_ = 0;
    LargeVector<Lazy> lazies_{Lazy{}};
    Batch batch_;
    const Running* running_ = nullptr; ///< The innermost.
    std::size_t depthOfError_ = 0;     ///< How many steps were running when the message of an error asked for a value.
    const Forcing* forcing_ = nullptr; ///< The innermost.
};

} // namespace agrt
