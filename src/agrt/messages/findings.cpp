#include <agrt/messages/findings.hpp>

#include <span>

namespace agrt {

bool Findings::add(const Diagnostic& diagnostic) {
    // A rule that reads an unknown name twice would report it twice.
    constexpr std::size_t recent = 8;
    for (const Finding& old : std::span(findings_).last(std::min(recent, findings_.size())))
        if (old.where == diagnostic.where && says(old, diagnostic.severity, diagnostic.message)) return false;
    if (!isLastWording(diagnostic)) addWording(diagnostic);
    findings_.push_back({diagnostic.where, wordings_.size() - 1});
    return true;
}

bool Findings::says(const Finding& finding, Severity severity, std::string_view message) const {
    const Wording& wording = wordings_[finding.wording];
    return wording.severity == severity && messageOf(wording) == message;
}

bool Findings::isLastWording(const Diagnostic& diagnostic) const {
    if (wordings_.empty() || !diagnostic.notes.empty() || !diagnostic.fixes.empty()) return false;
    const Wording& last = wordings_.back();
    return last.noteCount == 0 && last.severity == diagnostic.severity && messageOf(last) == diagnostic.message &&
           codeOf(last) == diagnostic.code && !fixes_.contains(wordings_.size() - 1);
}

void Findings::addWording(const Diagnostic& diagnostic) {
    const auto narrow = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
    const Wording wording{texts_.size(),
                          narrow(diagnostic.code.size()),
                          narrow(diagnostic.message.size()),
                          narrow(notes_.size()),
                          static_cast<std::uint16_t>(diagnostic.notes.size()),
                          diagnostic.severity};
    texts_.insert(texts_.end(), diagnostic.code.begin(), diagnostic.code.end());
    texts_.insert(texts_.end(), diagnostic.message.begin(), diagnostic.message.end());
    notes_.insert(notes_.end(), diagnostic.notes.begin(), diagnostic.notes.end());
    if (!diagnostic.fixes.empty()) fixes_.emplace(wordings_.size(), diagnostic.fixes);
    wordings_.push_back(wording);
}

void Findings::dropIf(const std::function<bool(Location)>& isDropped) {
    std::erase_if(findings_, [&](const Finding& finding) { return isDropped(finding.where); });
}

bool Findings::hasErrors() const {
    return std::ranges::any_of(findings_, [&](const Finding& finding) { return isError(finding); });
}

void Findings::sort() {
    const auto inOrder = [](const Finding& a, const Finding& b) { return comesBefore(a.where, b.where); };
    if (!std::ranges::is_sorted(findings_, inOrder)) std::ranges::stable_sort(findings_, inOrder);
    const auto repeats = std::ranges::unique(findings_, [&](const Finding& a, const Finding& b) {
        return a.where == b.where && says(a, wordings_[b.wording].severity, messageOf(wordings_[b.wording]));
    });
    findings_.erase(repeats.begin(), repeats.end());
}

std::size_t Findings::limitErrors(std::size_t maxErrors) {
    if (maxErrors == 0) return 0;
    std::size_t errors = 0;
    return std::erase_if(findings_, [&](const Finding& finding) { return isError(finding) && ++errors > maxErrors; });
}

void Findings::read(std::size_t index, Diagnostic& diagnostic) const {
    const Finding& finding = findings_[index];
    const Wording& wording = wordings_[finding.wording];
    const auto notes = std::span(notes_).subspan(wording.firstNote, wording.noteCount);
    diagnostic.where = finding.where;
    diagnostic.code = codeOf(wording);
    diagnostic.message = messageOf(wording);
    diagnostic.notes.assign(notes.begin(), notes.end());
    diagnostic.severity = wording.severity;
    diagnostic.fixes.clear();
    if (const auto fixes = fixes_.find(finding.wording); fixes != fixes_.end()) diagnostic.fixes = fixes->second;
}

Diagnostics Findings::unpacked() const {
    Diagnostics diagnostics(size());
    for (std::size_t index = 0; index < size(); ++index) read(index, diagnostics[index]);
    return diagnostics;
}

} // namespace agrt
