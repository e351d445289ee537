#include <agrt/eval/reporter.hpp>

#include <agrt/eval/evaluator.hpp>

namespace agrt {

namespace {

std::string failureOfRules(std::string_view cause) { return "the language's rules fail here: " + std::string(cause); }

} // namespace

void Reporter::suspend() { suspended_.emplace_back(std::exchange(draft_, {}), evaluator_.printer.exchangeMessage({})); }

void Reporter::resume() {
    draft_ = std::move(suspended_.back().first);
    evaluator_.printer.exchangeMessage(std::move(suspended_.back().second));
    suspended_.pop_back();
}

void Reporter::begin(Severity severity) {
    if (isMuted()) {
        ++draft_.ignored;
        return;
    }
    const bool interrupts = isWording();
    if (interrupts) suspend();
    draft_.interrupts = interrupts;
    draft_.purpose = severity == Severity::error ? Purpose::error : Purpose::value;
    draft_.messages = 0;
    draft_.diagnostic.severity = severity;
    draft_.diagnostic.message.clear();
    draft_.diagnostic.notes.clear();
    evaluator_.printer.startMessage();
}

void Reporter::startSaying(Span where) {
    draft_.diagnostic.where.span = where;
    if (draft_.messages++ != 0) draft_.diagnostic.message += ", and ";
}

void Reporter::say(Span where, Text message) {
    if (draft_.ignored != 0 || message.isError()) return;
    startSaying(where);
    draft_.diagnostic.message += evaluator_.view(message);
}

void Reporter::say(Span where, std::initializer_list<Piece> message) {
    if (draft_.ignored != 0) return;
    startSaying(where);
    evaluator_.printer.append(draft_.diagnostic.message, where, message);
}

void Reporter::note(Span where, Text message) {
    if (draft_.ignored == 0 && where != nowhere && !message.isError())
        draft_.diagnostic.notes.push_back({{evaluator_.source, where}, std::string(evaluator_.view(message))});
}

void Reporter::end(Span here, const char* code) {
    if (draft_.ignored != 0) {
        --draft_.ignored;
        return;
    }
    Diagnostic& diagnostic = draft_.diagnostic;
    if (diagnostic.severity == Severity::warning && (draft_.messages == 0 || evaluator_.printer.metError())) {
        expectError(here, "the text of a warning has no value");
    } else {
        explainLookAlikes();
        if (draft_.messages == 0) diagnostic.message = "this breaks a rule of the language";
        diagnostic.where = {evaluator_.source, draft_.messages == 1 ? diagnostic.where.span : here};
        diagnostic.code = code;
        add(diagnostic);
    }
    draft_.purpose = Purpose::none;
    if (draft_.interrupts) resume();
}

void Reporter::explainLookAlikes() {
    const auto& shown = evaluator_.printer.shown();
    for (auto a = shown.begin(); a != shown.end(); ++a) {
        for (auto b = a + 1; b != shown.end(); ++b) {
            if (a->text != b->text || !evaluator_.equal(a->type, b->type).isFalse()) continue;
            draft_.diagnostic.message += "; the two types look alike but are different";
            const auto [first, second] = evaluator_.differingNominals(a->type, b->type);
            note(evaluator_.types.placeOf(first, nowhere), evaluator_.text("the first is declared here"));
            note(evaluator_.types.placeOf(second, nowhere), evaluator_.text("the second is declared here"));
            return;
        }
    }
}

void Reporter::error(Span where, const char* code, std::string message, Span noteAt, const char* note) {
    if (isMuted()) return;
    // A `show` has no place of its own.
    if (isWording() && where == Span{}) where = evaluator_.printer.place();
    Diagnostic diagnostic{{evaluator_.source, where}, code, std::move(message)};
    if (noteAt != nowhere) diagnostic.notes.push_back({{evaluator_.source, noteAt}, note});
    add(diagnostic);
}

void Reporter::ruleFailed(Span where, std::string_view cause) {
    // Past a guard that is the error value, a function meets cases that the guard was there to keep out.
    if (evaluator_.callDepth != 0 && evaluator_.guesses != 0) return expectError(where, cause);
    error(where, "rule", failureOfRules(cause));
}

void Reporter::expectError(Span where, std::string_view cause) {
    if (!expected_ && !isMuted()) expected_ = Diagnostic{{evaluator_.source, where}, "rule", failureOfRules(cause)};
}

void Reporter::failClosed() {
    if (expected_ && !findings_.hasErrors()) add(*expected_);
}

void Reporter::add(const Diagnostic& diagnostic) {
    if (findings_.add(diagnostic) && evaluator_.observer != nullptr)
        evaluator_.observer->report(evaluator_.node, diagnostic.where.span, diagnostic.message);
}

} // namespace agrt
