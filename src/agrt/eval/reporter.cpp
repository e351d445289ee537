#include <agrt/eval/reporter.hpp>

#include <agrt/eval/evaluator.hpp>

namespace agrt {

void Reporter::begin() {
    if (++wording_ != 1) return;
    draft_.message.clear();
    draft_.notes.clear();
    messages_ = 0;
    evaluator_.printer.startMessage();
}

void Reporter::startSaying(Span where) {
    draft_.where.span = where;
    if (messages_++ != 0) draft_.message += ", and ";
}

void Reporter::say(Span where, Text message) {
    if (wording_ != 1 || message.isError()) return;
    startSaying(where);
    draft_.message += evaluator_.view(message);
}

void Reporter::say(Span where, std::initializer_list<Piece> message) {
    if (wording_ != 1) return;
    startSaying(where);
    evaluator_.printer.append(draft_.message, message);
}

void Reporter::note(Span where, Text message) {
    if (wording_ == 1 && where != nowhere && !message.isError())
        draft_.notes.push_back({{evaluator_.source, where}, std::string(evaluator_.view(message))});
}

void Reporter::end(Span here, const char* code, Severity severity) {
    if (wording_ == 1) explainLookAlikes();
    if (--wording_ != 0) return;
    if (messages_ == 0) draft_.message = "this breaks a rule of the language";
    draft_.where = {evaluator_.source, messages_ == 1 ? draft_.where.span : here};
    draft_.code = code;
    draft_.severity = severity;
    add(draft_);
}

void Reporter::explainLookAlikes() {
    const auto& shown = evaluator_.printer.shown();
    for (auto a = shown.begin(); a != shown.end(); ++a) {
        for (auto b = a + 1; b != shown.end(); ++b) {
            if (a->text != b->text || !evaluator_.equal(a->type, b->type).isFalse()) continue;
            draft_.message += "; the two types look alike but are different";
            const auto [first, second] = evaluator_.differingNominals(a->type, b->type);
            note(evaluator_.types.placeOf(first, nowhere), evaluator_.text("the first is declared here"));
            note(evaluator_.types.placeOf(second, nowhere), evaluator_.text("the second is declared here"));
            return;
        }
    }
}

void Reporter::error(Span where, const char* code, std::string message, Span noteAt, const char* note) {
    if (isWording()) return;
    Diagnostic diagnostic{{evaluator_.source, where}, code, std::move(message)};
    if (noteAt != nowhere) diagnostic.notes.push_back({{evaluator_.source, noteAt}, note});
    add(diagnostic);
}

void Reporter::ruleFailed(Span where, std::string_view cause) {
    error(where, "rule", "the language's rules fail here: " + std::string(cause));
}

void Reporter::add(const Diagnostic& diagnostic) {
    if (findings_.add(diagnostic) && evaluator_.observer != nullptr)
        evaluator_.observer->report(evaluator_.node, diagnostic.where.span, diagnostic.message);
}

} // namespace agrt
