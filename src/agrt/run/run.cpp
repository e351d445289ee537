#include <agrt/run/run.hpp>

#include <agrt/api/host.hpp>
#include <agrt/exchange/reader.hpp>
#include <agrt/exchange/writer.hpp>
#include <agrt/lex/skipped_text.hpp>
#include <agrt/recovery/recover.hpp>
#include <agrt/run/own_stack.hpp>

namespace agrt {

namespace {

bool touchesAny(std::span<const Span> damaged, Span span) {
    const auto next = std::ranges::lower_bound(damaged, span.begin, {}, &Span::end);
    return next != damaged.end() && next->begin <= span.end;
}

std::unique_ptr<Evaluator> evaluatorFor(const Result::State& state, std::size_t stackBytes) {
    const std::size_t valueBytes = maxValueBytes(state.source.text().size());
    return state.language.makeEvaluator({state.language, state.options, stackBytes, valueBytes});
}

/// A check on one stack. The first parse is the fast one: it gives up at a syntax error, and all starts again on
/// repaired tokens.
class Attempt {
public:
    Attempt(Result::State& state, std::size_t stackBytes) : state_(state), stackBytes_(stackBytes) {}

    void run() {
        const Source* unparsed = prepare();
        if (unparsed == nullptr && checkProgram(scan(state_.start))) {
            state_.evaluator->reporter.failClosed();
            return exportProgram();
        }
        const bool inProgram = unparsed == nullptr;
        if (inProgram) prepare();
        Evaluator& evaluator = *state_.evaluator;
        const Language& language = state_.language;
        const int start = inProgram ? state_.start : 0;
        Recovery recovery =
            recover(evaluator, start, scanBroken(*language.lexicon, evaluator.source->text(), evaluator.texts, start));
        syntaxErrors_ = std::move(recovery.errors);
        const bool checked = inProgram && !recovery.tokens.empty() && checkProgram(TokenWindow(recovery.tokens));
        findings().dropIf([&](Location where) {
            return !checked || (where.source == &state_.source && touchesAny(recovery.damaged, where.span));
        });
        addSyntaxErrors();
        // The first parse failed, so this is no pass, whatever recovery made of it.
        if (!findings().hasErrors()) findings().add({{evaluator.source, {}}, "syntax", "this text cannot be parsed"});
        if (checked && state_.recording) state_.recording->repaired = std::move(recovery.tokens);
    }

    /// Ends the check with what it has found so far.
    void refuse(std::string message) {
        addSyntaxErrors();
        const Evaluator& evaluator = *state_.evaluator;
        const auto size = static_cast<std::uint32_t>(evaluator.source->text().size());
        const Span where = evaluator.progress.end <= size ? evaluator.progress : Span{};
        findings().add({{evaluator.source, where}, "limit", std::move(message)});
        state_.recording.reset();
    }

private:
    /// Makes a fresh evaluator that has all that is predeclared. Gives the prelude that does not parse, if any.
    const Source* prepare() {
        state_.recording.reset();
        state_.evaluator.reset();
        state_.evaluator = evaluatorFor(state_, stackBytes_);
        Evaluator& evaluator = *state_.evaluator;
        read(state_.source);
        evaluator.scopes.beginPredeclared();
        evaluator.declareBuiltins();
        const std::size_t preludes = state_.language.preludes.size();
        if (const Source* unparsed = declareFrom(0, preludes)) return unparsed;
        declareFromOutside();
        if (const Source* unparsed = declareFrom(preludes, state_.preludes.size())) return unparsed;
        identifyPredeclared();
        evaluator.scopes.endPredeclared();
        evaluator.types.forgetPlaces();
        read(state_.source);
        return nullptr;
    }

    /// Checks some of the preludes and preambles, and gives the first that does not parse.
    const Source* declareFrom(std::size_t first, std::size_t end) {
        Evaluator& evaluator = *state_.evaluator;
        for (; first != end; ++first) {
            read(state_.preludes[first]);
            startText();
            if (!evaluator.input.parseAll(0, scan(0), true)) return &state_.preludes[first];
            evaluator.scopes.endPredeclared();
            evaluator.scopes.beginPredeclared();
        }
        return nullptr;
    }

    void declareFromOutside() {
        identities_ = {};
        identifyPredeclared();
        state_.evaluator->host->predeclare(state_.options.predeclared);
        identifyPredeclared();
        if (!state_.options.imports.empty())
            exchange::importAll(*state_.evaluator, identities_, state_.options.imports);
    }

    void identifyPredeclared() {
        if (state_.options.exports || !state_.options.imports.empty())
            exchange::identifyPredeclared(*state_.evaluator, identities_);
    }

    void exportProgram() {
        if (state_.options.exports && !findings().hasErrors())
            state_.exported = {state_.source.name(), exchange::exportProgram(*state_.evaluator, identities_)};
    }

    void read(const Source& source) {
        state_.evaluator->source = &source;
        state_.evaluator->input.text = source.text();
    }

    void startText() {
        state_.evaluator->resetInputs();
        state_.evaluator->inference.startText();
    }

    TokenWindow scan(int start) {
        return {*state_.language.lexicon, state_.evaluator->source->text(), state_.evaluator->texts, start};
    }

    bool checkProgram(TokenWindow tokens) {
        Evaluator& evaluator = *state_.evaluator;
        std::unique_ptr<Recording> recording = state_.options.tree ? std::make_unique<Recording>(evaluator) : nullptr;
        startText();
        evaluator.observer = recording.get();
        if (recording) evaluator.scopes.observe();
        const bool parsed = evaluator.input.parseAll(state_.start, std::move(tokens), true);
        if (parsed) state_.recording = std::move(recording);
        return parsed;
    }

    Findings& findings() { return state_.evaluator->reporter.findings(); }

    void addSyntaxErrors() {
        for (const Diagnostic& error : syntaxErrors_) findings().add(error);
    }

    Result::State& state_;
    std::size_t stackBytes_;
    exchange::Identities identities_;
    Diagnostics syntaxErrors_;
};

void attempt(Result::State& state, StackGrant stack) {
    Attempt attempt(state, stack.bytes);
    try {
        attempt.run();
    } catch (const StackExhausted&) {
        if (!stack.isLargest) throw;
        attempt.refuse("this is nested too deeply: checking it passes the limit of " +
                       std::to_string((stack.bytes + mebibyte - 1) / mebibyte) + " MiB of stack");
    } catch (LimitExceeded& limit) {
        attempt.refuse(std::move(limit.message));
    }
}

} // namespace

void run(Result::State& state) {
    try {
        runOnEnoughStack([&](StackGrant stack) { attempt(state, stack); });
        state.found = state.evaluator->reporter.findings().unpack(state.options.maxErrors);
        if (!state.found.diagnostics.empty() || state.options.tree)
            readLineMarkers(*state.language.lexicon, state.source);
    } catch (const std::bad_alloc&) {
        state.recording.reset();
        state.evaluator.reset();
        state.evaluator = evaluatorFor(state, borrowedStack);
        state.found.diagnostics = {
            {{&state.source, {}}, "limit", "checking this passes the process's limit on memory"}};
    }
    state.evaluator->observer = nullptr;
    state.evaluator->source = &state.source;
    if (state.options.tree) {
        if (!state.recording) state.recording = std::make_unique<Recording>(*state.evaluator);
        state.recording->finish();
    }
}

} // namespace agrt
