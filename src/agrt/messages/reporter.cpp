#include <agrt/messages/reporter.hpp>

#include <agrt/diagnostics/fixing.hpp>

namespace agrt {

namespace {

std::string failureOfRules(std::string_view cause) { return "the language's rules fail here: " + std::string(cause); }

} // namespace

void Reporter::suspend() { suspended_.emplace_back(std::exchange(draft_, {}), printer_.exchangeMessage({})); }

void Reporter::resume() {
    draft_ = std::move(suspended_.back().first);
    printer_.exchangeMessage(std::move(suspended_.back().second));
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
    draft_.diagnostic.fixes.clear();
    printer_.startMessage();
}

void Reporter::startSaying(Span where) {
    draft_.diagnostic.where.span = where;
    if (draft_.messages++ != 0) draft_.diagnostic.message += ", and ";
}

void Reporter::say(Span where, Text message) {
    if (draft_.ignored != 0 || message.isError()) return;
    startSaying(where);
    draft_.diagnostic.message += texts_.view(message);
}

void Reporter::say(Span where, std::string_view pattern, Several values) {
    if (draft_.ignored != 0) return;
    startSaying(where);
    printer_.append(draft_.diagnostic.message, where, pattern, values);
}

void Reporter::note(Span where, Text message) {
    if (draft_.ignored == 0 && where != nowhere && !message.isError())
        draft_.diagnostic.notes.push_back({{situation_.source, where}, std::string(texts_.view(message))});
}

void Reporter::beginFix() {
    if (draft_.ignored != 0) return;
    draft_.diagnostic.fixes.emplace_back();
    draft_.fixHasFailed = false;
    // A message may shorten a long type, but a program cannot.
    draft_.beforeFix = printer_.exchangeMessage({.isWhole = true});
}

void Reporter::replace(Span where, Text text) {
    if (draft_.ignored != 0) return;
    draft_.fixHasFailed |= where == nowhere || text.isError();
    if (draft_.fixHasFailed) return;
    draft_.diagnostic.fixes.back().replacements.push_back({{situation_.source, where}, std::string(texts_.view(text))});
}

void Reporter::remove(Span where) {
    if (draft_.ignored != 0) return;
    if (where == nowhere) return replace(where, {});
    Span wide = withBlanksAround(situation_.source->text(), where);
    // Two neighbours that are both deleted would each claim the blanks between them.
    for (const Replacement& other : draft_.diagnostic.fixes.back().replacements) {
        if (other.where.span.end <= where.begin) wide.begin = std::max(wide.begin, other.where.span.end);
        if (other.where.span.begin >= where.end) wide.end = std::min(wide.end, other.where.span.begin);
    }
    replace(wide, texts_.textOf(""));
}

void Reporter::endFix(Text title) {
    if (draft_.ignored != 0) return;
    const bool metError = printer_.exchangeMessage(std::move(draft_.beforeFix)).metError;
    std::vector<Fix>& fixes = draft_.diagnostic.fixes;
    if (draft_.fixHasFailed || metError || title.isError() || !settle(fixes.back())) return fixes.pop_back();
    fixes.back().title = texts_.view(title);
}

void Reporter::end(Span here, const char* code) {
    if (draft_.ignored != 0) {
        --draft_.ignored;
        return;
    }
    Diagnostic& diagnostic = draft_.diagnostic;
    if (diagnostic.severity == Severity::warning && (draft_.messages == 0 || printer_.metError())) {
        expectError(here, "the text of a warning has no value");
    } else {
        explainLookAlikes();
        if (draft_.messages == 0) diagnostic.message = "this breaks a rule of the language";
        diagnostic.where = {situation_.source, draft_.messages == 1 ? diagnostic.where.span : here};
        if (std::exchange(draft_.code, code) != code) diagnostic.code = code;
        add(diagnostic);
    }
    draft_.purpose = Purpose::none;
    if (draft_.interrupts) resume();
}

void Reporter::explainLookAlikes() {
    const auto& shown = printer_.shown();
    for (auto a = shown.begin(); a != shown.end(); ++a) {
        for (auto b = a + 1; b != shown.end(); ++b) {
            if (a->text != b->text || !inference_.equal(a->type, b->type).isFalse()) continue;
            draft_.diagnostic.message += "; the two types look alike but are different";
            const auto [first, second] = differingNominals(a->type, b->type);
            note(types_.placeOf(first, nowhere), texts_.textOf("the first is declared here"));
            note(types_.placeOf(second, nowhere), texts_.textOf("the second is declared here"));
            return;
        }
    }
}

void Reporter::error(Span where, const char* code, std::string message, Span noteAt, const char* note) {
    if (isMuted()) return;
    Diagnostic diagnostic{{situation_.source, where}, code, std::move(message)};
    if (noteAt != nowhere) diagnostic.notes.push_back({{situation_.source, noteAt}, note});
    error(std::move(diagnostic));
}

void Reporter::error(Diagnostic diagnostic) {
    if (isMuted()) return;
    // A `show` has no place of its own.
    if (isWording() && diagnostic.where.span == Span{}) diagnostic.where.span = printer_.place();
    add(diagnostic);
}

void Reporter::ruleFailed(Span where, std::string_view cause) {
    // Past a guard that is the error value, a function meets cases that the guard was there to keep out.
    if (situation_.callDepth != 0 && situation_.guesses != 0) return expectError(where, cause);
    error(where, "rule", failureOfRules(cause));
}

void Reporter::expectError(Span where, std::string_view cause) {
    if (!expected_ && !isMuted()) expected_ = Diagnostic{{situation_.source, where}, "rule", failureOfRules(cause)};
}

void Reporter::leaveUndefined(Entry entry, int index, const char* reason) {
    if (entry.isError()) return;
    recordOf(entry).attributes()[index] = 0;
    expectError(recordOf(entry).span, "'" + std::string(texts_.text(recordOf(entry).name)) + "' gets no " +
                                          std::string(situation_.language.entryAttributes[index].name) + ", because " +
                                          reason);
}

Word Reporter::lacksPart(Type type, const char* name, Span here) {
    if (type.isError() || isMuted()) return 0;
    std::string cause;
    {
        // Worded as an error, since the `show` that prints the type may be what lacks the part.
        const Aside aside(*this);
        const Printing printing(*this, Purpose::error);
        printer_.append(cause, here, "{}", {&typeSort, type});
    }
    ruleFailed(here, cause + " has no part '" + name + "'");
    return 0;
}

std::pair<Type, Type> Reporter::differingNominals(Type a, Type b, int depth) {
    a = types_.resolve(a);
    b = types_.resolve(b);
    if (constructorOf(a) != constructorOf(b) || offsetOf(a) == 0 || constructorOf(a) >= variableConstructor ||
        types_.isNominal(a) || depth == Printer::maxShownInMessages)
        return {a, b};
    const auto parts = situation_.language.types[constructorOf(a)].parts;
    std::vector<Type> left;
    std::vector<Type> right;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        forEachType(*parts[i].sort, inference_.partOf(a, i), [&](Type part) { left.push_back(part); });
        forEachType(*parts[i].sort, inference_.partOf(b, i), [&](Type part) { right.push_back(part); });
    }
    for (std::size_t i = 0; i < std::min(left.size(), right.size()); ++i)
        if (inference_.equal(left[i], right[i]).isFalse()) return differingNominals(left[i], right[i], depth + 1);
    return {a, b};
}

void Reporter::failClosed() {
    if (expected_ && !findings_.hasErrors()) add(*expected_);
    expected_.reset();
}

void Reporter::add(const Diagnostic& diagnostic) {
    if (findings_.add(diagnostic) && situation_.observer != nullptr)
        situation_.observer->report(situation_.node, diagnostic.where.span, diagnostic.message);
}

} // namespace agrt
