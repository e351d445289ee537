#include <agrt/cli/fixed_files.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/diagnostics/fixing.hpp>
#include <agrt/text/file_bytes.hpp>
#include <agrt/text/pending_file.hpp>

#include <deque>
#include <limits>
#include <set>
#include <utility>

namespace agrt {
namespace {

namespace fs = std::filesystem;

bool isSyntaxError(const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::error && diagnostic.code == "syntax";
}

bool hasSyntaxErrors(const Diagnostics& diagnostics) { return std::ranges::any_of(diagnostics, isSyntaxError); }

/// The first fix of each diagnostic that is due. A name may only seem unused because its use is misspelt or was not
/// parsed, so warnings wait for the fixes of errors, and all wait until there is no syntax error.
std::vector<const Fix*> fixesIn(const FixedFiles::Checked& checked) {
    const bool isBroken = hasSyntaxErrors(checked.diagnostics);
    const std::set<std::string> files(checked.files.begin(), checked.files.end());
    const auto mayChange = [&](const Replacement& each) { return files.contains(each.where.source->name()); };
    std::vector<const Fix*> ofErrors;
    std::vector<const Fix*> ofWarnings;
    for (const Diagnostic& diagnostic : checked.diagnostics)
        if (!diagnostic.fixes.empty() && (!isBroken || isSyntaxError(diagnostic)) &&
            std::ranges::all_of(diagnostic.fixes.front().replacements, mayChange))
            (diagnostic.severity == Severity::error ? ofErrors : ofWarnings).push_back(&diagnostic.fixes.front());
    return ofErrors.empty() ? ofWarnings : ofErrors;
}

/// The replacements for one file, by their starts and ends.
class Chosen {
public:
    /// An insertion clashes with what it touches too, since their order would be a guess.
    [[nodiscard]] bool clashesWith(Span span) const {
        const auto clashes = [&](Span other) {
            return span.size() == 0 || other.size() == 0 ? other.begin <= span.end && span.begin <= other.end
                                                         : other.begin < span.end && span.begin < other.end;
        };
        const auto next = replacements_.lower_bound({span.begin, 0});
        return (next != replacements_.end() && clashes(next->second->where.span)) ||
               (next != replacements_.begin() && clashes(std::prev(next)->second->where.span));
    }

    void add(const Replacement& each) { replacements_.insert({{each.where.span.begin, each.where.span.end}, &each}); }

    [[nodiscard]] std::vector<Replacement> inOrder() const {
        std::vector<Replacement> all;
        for (const auto& [span, each] : replacements_) all.push_back(*each);
        return all;
    }

private:
    std::multimap<std::pair<std::uint32_t, std::uint32_t>, const Replacement*> replacements_;
};

} // namespace

FixedFiles FixedFiles::by(const Checker& check) {
    FixedFiles current;
    FixedFiles previous;
    FixedFiles best;
    std::size_t fewestLeft = std::numeric_limits<std::size_t>::max();
    std::string subject;
    bool wasBroken = true;
    for (int round = 0; round <= maxFixRounds; ++round) {
        const Checked checked = check(current);
        const bool isBroken = hasSyntaxErrors(checked.diagnostics);
        if (!checked.files.empty()) subject = printable(checked.files.front());
        if (isBroken && !wasBroken) {
            previous.obstacle_ = subject + ": fixes are left, because they would cause a syntax error";
            return previous;
        }
        wasBroken = isBroken;
        const std::vector<const Fix*> fixes = fixesIn(checked);
        if (fixes.empty()) return current;
        if (checked.diagnostics.size() < fewestLeft) {
            fewestLeft = checked.diagnostics.size();
            best = current;
        }
        previous = current;
        current.apply(fixes);
    }
    // Fixes that only call for themselves again have gained nothing, and are not kept.
    best.obstacle_ = subject + ": fixes are left after the limit of " + std::to_string(maxFixRounds) + " rounds";
    return best;
}

void FixedFiles::apply(const std::vector<const Fix*>& fixes) {
    std::map<File*, Chosen> chosen;
    std::map<const Source*, File*> opened;
    const auto fileOf = [&](const Replacement& each) {
        File*& file = opened[each.where.source];
        return file != nullptr ? file : file = &open(*each.where.source);
    };
    const auto clashes = [&](const Replacement& each) { return chosen[fileOf(each)].clashesWith(each.where.span); };
    for (const Fix* fix : fixes) {
        // If it is still needed, the next check gives it again.
        if (std::ranges::any_of(fix->replacements, clashes)) continue;
        for (const File* counted = nullptr; const Replacement& each : fix->replacements) {
            File* const file = fileOf(each);
            chosen[file].add(each);
            if (std::exchange(counted, file) != file) ++file->fixes;
        }
    }
    for (auto& [file, replacements] : chosen) file->bytes = withReplacements(file->bytes, replacements.inOrder());
}

FixedFiles::File& FixedFiles::open(const Source& source) {
    if (const auto known = files_.find(source.name()); known != files_.end()) return known->second;
    const std::string bytes(FileBytes::read(source.name()).view());
    if (Source("", bytes).text() != source.text())
        throw UnwritableFile(source.name(), "it changed while it was being checked");
    return files_[source.name()] = {bytes, bytes};
}

std::optional<Source> FixedFiles::find(const std::string& name) const {
    const auto known = files_.find(name);
    return known != files_.end() ? std::optional(Source(name, known->second.bytes)) : std::nullopt;
}

std::string FixedFiles::write() const {
    std::string said;
    std::deque<PendingFile> pending;
    for (const auto& [name, file] : files_) {
        const FileBytes now = FileBytes::read(name);
        // A file that was given twice has been fixed already.
        if (file.bytes == file.original || now.view() == file.bytes) continue;
        if (now.view() != file.original) throw UnwritableFile(name, "it changed while it was being checked");
        if ((fs::status(name).permissions() & fs::perms::owner_write) == fs::perms::none)
            throw UnwritableFile(name, "it is read-only");
        pending.emplace_back(name).write(file.bytes);
        said += printable(name) + ": applied " + std::to_string(file.fixes) + (file.fixes == 1 ? " fix\n" : " fixes\n");
    }
    for (const PendingFile& file : pending) file.commit();
    return obstacle_.empty() ? said : said + obstacle_ + '\n';
}

void requireFixable(const std::string& path) {
    std::error_code missing;
    if (path == "-" || fs::is_other(path, missing))
        throw std::runtime_error("--fix changes files in place, and '" + path + "' is not a file");
}

} // namespace agrt
