#include <agrt/driver/run.hpp>

#include <agrt/check/own_stack.hpp>
#include <agrt/exchange/reader.hpp>
#include <agrt/exchange/writer.hpp>
#include <agrt/host/host.hpp>
#include <agrt/lex/skipped_text.hpp>
#include <agrt/recovery/recover.hpp>

namespace agrt {

namespace {

bool touchesAny(std::span<const Span> damaged, Span span) {
    const auto next = std::ranges::lower_bound(damaged, span.begin, {}, &Span::end);
    return next != damaged.end() && next->begin <= span.end;
}

std::unique_ptr<Check> checkFor(const Run& state, std::size_t stackBytes) {
    const std::size_t valueBytes = maxValueBytes(state.source.text().size());
    return state.language.makeCheck({state.language, stackBytes, valueBytes, state.hasMetCycle});
}

/// A check on one stack. The first parse is the fast one: it gives up at a syntax error, and all starts again on
/// repaired tokens.
class Attempt {
public:
    Attempt(Run& state, std::size_t stackBytes) : state_(state), stackBytes_(stackBytes) {}

    void run() {
        const Source* unparsed = prepare();
        if (unparsed == nullptr && checkProgram(scan(state_.start))) {
            state_.check->reporter.failClosed();
            return exportProgram();
        }
        const bool inProgram = unparsed == nullptr;
        if (inProgram) prepare();
        Check& check = *state_.check;
        const Language& language = state_.language;
        const int start = inProgram ? state_.start : 0;
        Recovery recovery =
            recover(check, start, scanBroken(*language.lexicon, check.source->text(), check.texts, start));
        syntaxErrors_ = std::move(recovery.errors);
        const bool checked = inProgram && !recovery.tokens.empty() && checkProgram(TokenWindow(recovery.tokens));
        findings().dropIf([&](Location where) {
            return !checked || (where.source == &state_.source && touchesAny(recovery.damaged, where.span));
        });
        addSyntaxErrors();
        // The first parse failed, so this is no pass, whatever recovery made of it.
        if (!findings().hasErrors()) findings().add({{check.source, {}}, "syntax", "this text cannot be parsed"});
        if (checked && state_.recording) state_.recording->repaired = std::move(recovery.tokens);
    }

    /// Ends the check with what it has found so far.
    void refuse(std::string message) {
        addSyntaxErrors();
        const Check& check = *state_.check;
        const auto size = static_cast<std::uint32_t>(check.source->text().size());
        const Span where = check.progress.end <= size ? check.progress : Span{};
        if (check.rule != nullptr) message += std::string(", in ") + check.rule;
        findings().add({{check.source, where}, "limit", std::move(message)});
        state_.recording.reset();
    }

private:
    /// Makes a fresh check that has all that is predeclared. Gives the prelude that does not parse, if any.
    const Source* prepare() {
        state_.recording.reset();
        state_.check.reset();
        state_.check = checkFor(state_, stackBytes_);
        Check& check = *state_.check;
        state_.host = std::make_unique<Host>(check, state_.options.externs);
        check.callExtern = std::bind_front(&Host::call, state_.host.get());
        check.scopes.keepsTopLevel = state_.options.exports;
        check.find.choicesAt = state_.options.choicesAt;
        read(state_.source);
        check.scopes.beginPredeclared();
        check.declareBuiltins();
        const std::size_t preludes = state_.language.preludes.size();
        if (const Source* unparsed = declareFrom(0, preludes)) return unparsed;
        declareFromOutside();
        if (const Source* unparsed = declareFrom(preludes, state_.preludes.size())) return unparsed;
        identifyPredeclared();
        check.scopes.endPredeclared();
        check.types.forgetPlaces();
        read(state_.source);
        return nullptr;
    }

    /// Checks some of the preludes and preambles, and gives the first that does not parse.
    const Source* declareFrom(std::size_t first, std::size_t end) {
        Check& check = *state_.check;
        for (; first != end; ++first) {
            read(state_.preludes[first]);
            startText();
            if (!check.input.parseAll(0, scan(0), true)) return &state_.preludes[first];
            check.scopes.endPredeclared();
            check.scopes.beginPredeclared();
        }
        return nullptr;
    }

    void declareFromOutside() {
        identities_ = {};
        identifyPredeclared();
        state_.host->predeclare(state_.options.predeclared);
        identifyPredeclared();
        if (!state_.options.imports.empty()) exchange::importAll(*state_.check, identities_, state_.options.imports);
    }

    void identifyPredeclared() {
        if (state_.options.exports || !state_.options.imports.empty())
            exchange::identifyPredeclared(*state_.check, identities_);
    }

    void exportProgram() {
        if (state_.options.exports && !findings().hasErrors())
            state_.exported = {state_.source.name(),
                               exchange::exportProgram(*state_.check, identities_, state_.options.module)};
    }

    void read(const Source& source) {
        state_.check->source = &source;
        state_.check->input.text = source.text();
    }

    void startText() {
        state_.check->resetInputs();
        state_.check->inference.startText();
    }

    TokenWindow scan(int start) {
        return {*state_.language.lexicon, state_.check->source->text(), state_.check->texts, start};
    }

    bool checkProgram(TokenWindow tokens) {
        Check& check = *state_.check;
        std::unique_ptr<Recording> recording = state_.options.tree ? std::make_unique<Recording>(check) : nullptr;
        startText();
        check.observer = recording.get();
        if (recording) check.scopes.observe();
        const bool parsed = check.input.parseAll(state_.start, std::move(tokens), true);
        if (parsed) state_.recording = std::move(recording);
        return parsed;
    }

    Findings& findings() { return state_.check->reporter.findings(); }

    void addSyntaxErrors() {
        for (const Diagnostic& error : syntaxErrors_) findings().add(error);
    }

    Run& state_;
    std::size_t stackBytes_;
    exchange::Identities identities_;
    Diagnostics syntaxErrors_;
};

void attemptOn(Run& state, StackGrant stack) {
    Attempt attempt(state, stack.bytes);
    try {
        attempt.run();
    } catch (const StackExhausted&) {
        if (!stack.isLargest) throw;
        attempt.refuse("this is nested too deeply: checking it passes the limit of " +
                       std::to_string((stack.bytes + mebibyte - 1) / mebibyte) + " MiB of stack");
    } catch (const CycleMayBeFalse&) {
        state.hasMetCycle = true;
        attemptOn(state, stack);
    } catch (LimitExceeded& limit) {
        attempt.refuse(std::move(limit.message));
    }
}

} // namespace

void run(Run& state) {
    try {
        runOnEnoughStack([&](StackGrant stack) { attemptOn(state, stack); });
        state.found = state.check->reporter.findings().unpack(state.options.maxErrors);
        if (!state.found.diagnostics.empty() || state.options.tree)
            readLineMarkers(*state.language.lexicon, state.source);
    } catch (const std::bad_alloc&) {
        state.recording.reset();
        state.check.reset();
        state.check = checkFor(state, borrowedStack);
        state.found.diagnostics = {
            {{&state.source, {}}, "limit", "checking this passes the process's limit on memory"}};
    }
    state.check->observer = nullptr;
    state.check->source = &state.source;
    if (state.options.tree) {
        if (!state.recording) state.recording = std::make_unique<Recording>(*state.check);
        state.recording->finish();
    }
}

} // namespace agrt
