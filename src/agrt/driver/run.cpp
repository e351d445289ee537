#include <agrt/driver/run.hpp>

#include <agrt/check/own_stack.hpp>
#include <agrt/driver/preparation.hpp>
#include <agrt/lex/skipped_text.hpp>
#include <agrt/recovery/recover.hpp>

namespace agrt {

namespace {

/// A check on one stack. The first parse is the fast one: it gives up at a syntax error, and all starts again on
/// repaired tokens.
class Attempt {
public:
    Attempt(Run& state, std::size_t stackBytes) : state_(state), stackBytes_(stackBytes) {}

    void run() {
        const Source* unparsed = prepare();
        if (unparsed == nullptr && checkProgram(preparation_.scan(state_.start))) {
            state_.check->reporter.failClosed();
            return preparation_.exportProgram();
        }
        const bool inProgram = unparsed == nullptr;
        if (inProgram) prepare();
        Check& check = *state_.check;
        const Language& language = state_.language;
        const int start = inProgram ? state_.start : 0;
        Recovery recovery =
            recover(check, start, scanBroken(*language.lexicon, check.source->text(), check.texts, start),
                    {state_.options.isBeingTyped, inProgram ? state_.options.choicesAt : std::nullopt});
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
    const Source* prepare() { return preparation_.prepare(stackBytes_, maxValueBytes(state_.source.text().size())); }

    bool checkProgram(TokenWindow tokens) {
        Check& check = *state_.check;
        std::unique_ptr<Recording> recording = state_.options.tree ? std::make_unique<Recording>(check) : nullptr;
        preparation_.startText();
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
    Preparation preparation_{state_};
    Diagnostics syntaxErrors_;
};

void attemptOn(Run& state, StackGrant stack) {
    Attempt attempt(state, stack.bytes);
    try {
        attempt.run();
    } catch (const StackExhausted&) {
        if (!stack.isLargest) throw;
        attempt.refuse(tooDeep(stack.bytes));
    } catch (const CycleMayBeFalse&) {
        state.hasMetCycle = true;
        attemptOn(state, stack);
    } catch (LimitExceeded& limit) {
        attempt.refuse(std::move(limit.message));
    }
}

void finish(Run& state) {
    state.check->observer = nullptr;
    state.check->source = &state.source;
    if (!state.options.tree) return;
    if (!state.recording) state.recording = std::make_unique<Recording>(*state.check);
    state.recording->finish();
}

} // namespace

Run runFor(const Language& language, Source source, const CheckOptions& options) {
    Run state{language, std::move(source), options};
    if (!options.start.empty()) {
        const auto start = std::ranges::find(language.nonterminals, options.start, &NonterminalInfo::name);
        if (start == language.nonterminals.end())
            throw std::invalid_argument(std::string(language.name) + " has no nonterminal " + options.start);
        state.start = static_cast<int>(start - language.nonterminals.begin());
    }
    for (const ExternFunction& function : options.externs)
        if (std::ranges::count(language.externs, function.name, &ExternInfo::name) == 0)
            throw std::invalid_argument(std::string(language.name) + " has no extern function " + function.name);
    for (const std::string_view prelude : language.preludes)
        state.preludes.emplace_back("<prelude>", std::string(prelude));
    for (const std::string& preamble : options.preambles) state.preludes.emplace_back("<preamble>", preamble);
    return state;
}

void run(Run& state) {
    try {
        runOnEnoughStack([&](StackGrant stack) { attemptOn(state, stack); });
        state.found = std::exchange(state.check->reporter.findings(), {});
        state.found.sort();
        state.omittedErrors = state.found.limitErrors(state.options.maxErrors);
        if (state.found.size() != 0 || state.options.tree) readLineMarkers(*state.language.lexicon, state.source);
    } catch (const std::bad_alloc&) {
        return refuseForMemory(state);
    }
    finish(state);
}

void refuseForMemory(Run& state) {
    state.recording.reset();
    state.check.reset();
    state.found = {};
    state.omittedErrors = 0;
    state.check = state.language.makeCheck({state.language, borrowedStack, baseValueBytes});
    state.found.add({{&state.source, {}}, "limit", "checking this passes the process's limit on memory"});
    finish(state);
}

std::string tooDeep(std::size_t stackBytes) {
    return "this is nested too deeply: checking it passes the limit of " +
           std::to_string((stackBytes + mebibyte - 1) / mebibyte) + " MiB of stack";
}

} // namespace agrt
