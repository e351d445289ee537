// The part of Linker that tells what it has found, and forgets it.

#include <agrt/lex/skipped_text.hpp>
#include <agrt/project/linker.hpp>
#include <agrt/recovery/recover.hpp>

#include <boost/unordered/unordered_flat_set.hpp>

namespace agrt {

namespace {
/// Even an empty file leaves as much behind as so much text does.
constexpr std::size_t bytesForEachFile = 256;
} // namespace

Location Linker::locate(Span span) {
    CheckedFile& file = joined.fileAt(span.begin);
    return {&joined.sourceOf(file),
            {span.begin - file.extent.begin, std::min(span.end, file.extent.end) - file.extent.begin}};
}

void Linker::refuse(std::string message) {
    Check& check = *state.check;
    const Span where = check.progress.end <= check.source->text().size() ? check.progress : Span{};
    if (check.rule != nullptr) message += std::string(", in ") + check.rule;
    Diagnostic refusal{{check.source, where}, "limit", std::move(message)};
    if (check.source != &state.source || joined.files().empty()) {
        beforeFiles.push_back(std::move(refusal));
    } else {
        refusal.where = locate(where);
        joined.fileAt(where.begin).diagnostics.push_back(std::move(refusal));
    }
    state.recording.reset();
}

void Linker::sortFindings() {
    // The others may use what such a file declares.
    const bool lacksNames = mode_.isTogether && std::ranges::any_of(joined.files(), [](const auto& file) {
                                return file->isNamed && file->hasSyntaxErrors && file->words.empty();
                            });
    Findings findings = std::exchange(state.check->reporter.findings(), {});
    findings.sort();
    findings.forEach([&](Diagnostic& found) {
        if (found.where.source != &state.source || joined.files().empty())
            return beforeFiles.push_back(std::move(found));
        CheckedFile& file = joined.fileAt(found.where.span.begin);
        // It comes from the rules of another file, and must go when that does.
        if (shared_ && file.state == CheckedFile::State::done) shared_->entangle(file);
        forEachPlace(found, [&](Location& where) { where = locate(where.span); });
        if (!lacksNames && !touchesAny(file.damaged, found.where.span)) file.diagnostics.push_back(std::move(found));
    });
}

std::vector<CheckedFile*> Linker::conclude(std::span<KnownFile* const> named) {
    Check& check = *state.check;
    check.observer = nullptr;
    sortFindings();

    std::vector<CheckedFile*> reached;
    boost::unordered_flat_set<const CheckedFile*> seen{nullptr};
    const auto reach = [&](CheckedFile* file) {
        if (seen.insert(file).second) reached.push_back(file);
    };
    for (const KnownFile* file : named) reach(checked(*file));
    // A limit may have stopped them before their loaders heard of them.
    for (CheckedFile* file : unit_) reach(file);
    for (std::size_t next = 0; next < reached.size(); ++next) std::ranges::for_each(reached[next]->loads, reach);

    check.reporter.failClosed();
    if (hasErrors(beforeFiles) || std::ranges::any_of(reached, hasErrors, &CheckedFile::diagnostics))
        check.reporter.findings() = {};
    sortFindings();

    std::ranges::sort(reached, {}, [](const CheckedFile* file) -> const std::string& { return file->known.name; });
    for (CheckedFile* file : reached) {
        std::ranges::stable_sort(file->diagnostics, comesBefore, &Diagnostic::where);
        // The findings leave out repeats only among those that are sorted at once.
        const auto repeats = std::ranges::unique(file->diagnostics, [](const Diagnostic& a, const Diagnostic& b) {
            return a.where == b.where && a.severity == b.severity && a.message == b.message;
        });
        file->diagnostics.erase(repeats.begin(), repeats.end());
        if (file->source || state.options.tree) readLineMarkers(*state.language.lexicon, joined.sourceOf(*file));
    }
    return reached;
}

void Linker::forget(CheckedFile& file) {
    for (std::vector<CheckedFile*> left{&file}; !left.empty();) {
        CheckedFile& each = *left.back();
        left.pop_back();
        if (std::exchange(each.state, CheckedFile::State::forgotten) == CheckedFile::State::forgotten) continue;
        checked_[each.known.number] = nullptr;
        forgottenBytes += each.extent.size() + bytesForEachFile;
        forgotten_.push_back(&each);
        left.insert(left.end(), each.loadedBy.begin(), each.loadedBy.end());
    }
}

void Linker::takeBackForgotten() {
    earlierBytes_ = joined.text().size();
    if (!shared_) return;
    for (CheckedFile* file : std::exchange(shared_->entangled, {})) forget(*file);
    shared_->takeBack(std::exchange(forgotten_, {}));
}

bool Linker::wasSwayed() const {
    if (!shared_ || earlierBytes_ == 0) return false;
    const auto isEarlier = [&](const CheckedFile* file) { return file->extent.begin < earlierBytes_; };
    return shared_->isBeyondUndoing || std::ranges::any_of(shared_->entangled, isEarlier);
}

void Linker::forgetLastCheck() {
    const auto files = joined.files();
    for (auto file = files.rbegin(); file != files.rend() && (*file)->extent.begin >= earlierBytes_; ++file)
        forget(**file);
}

std::map<std::string_view, KnownFile*> Linker::sharedNames() const {
    std::map<std::string_view, KnownFile*> names;
    for (const ScopeRecord* scope : state.check->scopes.topLevel())
        for (const EntryRecord* entry = scope->first; entry != nullptr; entry = entry->next)
            if (!entry->predeclared)
                names.emplace(state.source.text(entry->span), &joined.fileAt(entry->span.begin).known);
    return names;
}

} // namespace agrt
