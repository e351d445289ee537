#include "ag/testing/expectations.hpp"

#include <agrt/diagnostics/fixing.hpp>
#include <agrt/diagnostics/render.hpp>
#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

namespace ag::testing {
namespace {

using Form = syntax::Expectation::Form;

bool isAboutDiagnostic(const Expectation& expectation) {
    return expectation.written.form == Form::error || expectation.written.form == Form::warning;
}

/// As a test would write it, so that it can be pasted.
std::string quote(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\' || c == '\n') quoted += '\\';
        quoted += c == '\n' ? 'n' : c;
    }
    return quoted + '"';
}

bool textFits(const syntax::Expectation& written, const std::string& message) {
    if (!written.text) return true;
    return written.partial ? message.find(written.text->text) != std::string::npos : message == written.text->text;
}

std::string trimmed(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\n");
    return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

/// The attribute of the outermost phrase that has exactly this span, or else of the entry that is named there.
std::optional<agrt::Value> attributeAt(const agrt::Tree& tree, Span span, std::string_view name,
                                       agrt::Spelling& spelling) {
    std::optional<agrt::Value> found;
    const auto search = [&](const std::vector<agrt::NamedValue>& values) {
        for (const auto& each : values) {
            spelling.consider(each.name);
            if (each.name == name) found = each.value;
        }
    };
    for (const auto& reference : tree.referencesAt(span.begin))
        if (reference.span == span && !found) search(reference.symbol.attributes());
    for (auto node = tree.nodeAt(span); node && node->span() == span; node = node->parent()) {
        if (!found) search(node->inputs());
        search(node->chainsOut());
        search(node->attributes());
    }
    return found;
}

class Judge {
public:
    Judge(const Test& test, const agrt::Result& result)
        : test_(test), result_(result), diagnostics_(result.diagnostics()), claims_(diagnostics_.size()) {}

    std::vector<Mismatch> mismatches() && {
        std::vector<const Expectation*> unmet;
        for (const auto& expectation : test_.expectations) {
            std::vector<bool> tried(diagnostics_.size());
            if (isAboutDiagnostic(expectation) && !claim(expectation, tried)) unmet.push_back(&expectation);
        }
        for (const auto* expectation : unmet) reportUnmet(*expectation);
        for (std::size_t index = 0; index < diagnostics_.size(); ++index)
            if (!claims_[index])
                mismatches_.push_back({test_.program.locate(inProgram(diagnostics_[index].where).value_or(Span{})),
                                       "no diagnostic here", describe(diagnostics_[index])});
        for (const auto& expectation : test_.expectations) {
            if (expectation.written.form == Form::attribute) checkAttribute(expectation);
            if (expectation.written.form == Form::resolves) checkResolution(expectation);
        }
        return std::move(mismatches_);
    }

private:
    /// Where it stands among the texts of all the test's files.
    [[nodiscard]] std::optional<Span> inProgram(const Location& where) const {
        if (where.source == &result_.source()) return where.span;
        for (const auto& [path, extent] : test_.files)
            if (where.source != nullptr && where.source->name() == path)
                return Span{where.span.begin + extent.begin, where.span.end + extent.begin};
        return std::nullopt;
    }

    /// The reverse, as a span of the tree. What is in a file that was not loaded is nowhere.
    [[nodiscard]] Span inTree(Span span) const {
        TestFile home{result_.source().name(), {}};
        for (const TestFile& file : test_.files)
            if (file.extent.covers(span)) home = file;
        if (std::ranges::count(result_.files(), home.path) == 0) return {~1U, ~1U};
        const std::uint32_t begin = span.begin - home.extent.begin + result_.offsetOf(home.path);
        return {begin, begin + span.size()};
    }

    [[nodiscard]] bool placeFits(const std::optional<Span>& mark, const Location& where) const {
        if (!mark) return true;
        const auto span = inProgram(where);
        return span && (mark->size() == 0 ? mark->begin == span->begin : *mark == *span);
    }

    [[nodiscard]] bool notesFit(const Expectation& expectation, const agrt::Diagnostic& diagnostic) const {
        auto span = expectation.noteSpans.begin();
        return std::ranges::all_of(expectation.written.notes, [&](const syntax::Expectation& written) {
            const auto& mark = *span++;
            return std::ranges::any_of(diagnostic.notes, [&](const agrt::Note& note) {
                return textFits(written, note.message) && placeFits(mark, note.where);
            });
        });
    }

    /// What a fix makes of the first file that it changes, without the text of `within` if it leaves that alone.
    [[nodiscard]] std::string fixedBy(const agrt::Fix& fix) const {
        const agrt::Source* const source = fix.replacements.front().where.source;
        std::vector<agrt::Replacement> own = fix.replacements;
        std::erase_if(own, [&](const agrt::Replacement& each) { return each.where.source != source; });
        std::string text = agrt::withReplacements(source->text(), own);
        if (source != &result_.source()) return trimmed(text);
        const std::string before = trimmed(std::string(source->text().substr(0, test_.program.own.begin)));
        const std::string after = trimmed(std::string(source->text().substr(test_.program.own.end)));
        text = trimmed(text);
        if (text.ends_with(after)) text.resize(text.size() - after.size());
        return trimmed(text.starts_with(before) ? text.substr(before.size()) : text);
    }

    [[nodiscard]] bool fixesFit(const Expectation& expectation, const agrt::Diagnostic& diagnostic) const {
        auto next = expectation.fixedPrograms.begin();
        return std::ranges::all_of(expectation.written.fixes, [&](const syntax::Expectation& written) {
            const auto& program = *next++;
            return std::ranges::any_of(diagnostic.fixes, [&](const agrt::Fix& fix) {
                return textFits(written, fix.title) && (!program || trimmed(*program) == fixedBy(fix));
            });
        });
    }

    [[nodiscard]] bool fits(const Expectation& expectation, const agrt::Diagnostic& diagnostic) const {
        const auto& written = expectation.written;
        return (written.form == Form::error) == (diagnostic.severity == agrt::Severity::error) &&
               (written.name.text.empty() || written.name.text == diagnostic.code) &&
               textFits(written, diagnostic.message) && placeFits(expectation.span, diagnostic.where) &&
               notesFit(expectation, diagnostic) && fixesFit(expectation, diagnostic);
    }

    /// Finds a diagnostic for an expectation, moving a vaguer one on to another diagnostic if need be.
    bool claim(const Expectation& expectation, std::vector<bool>& tried) {
        for (std::size_t index = 0; index < diagnostics_.size(); ++index) {
            if (tried[index] || !fits(expectation, diagnostics_[index])) continue;
            tried[index] = true;
            if (claims_[index] && !claim(*claims_[index], tried)) continue;
            claims_[index] = &expectation;
            return true;
        }
        return false;
    }

    /// Shows beside it a diagnostic that nothing expected, at the same place if there is one.
    void reportUnmet(const Expectation& expectation) {
        std::optional<std::size_t> nearest;
        for (auto index = diagnostics_.size(); index-- > 0;)
            if (!claims_[index] && !(nearest && placeFits(expectation.span, diagnostics_[*nearest].where)))
                nearest = index;
        if (!nearest) return fail(expectation, "no such diagnostic");
        claims_[*nearest] = &expectation;
        fail(expectation, describe(diagnostics_[*nearest]));
    }

    void checkAttribute(const Expectation& expectation) {
        const auto& name = expectation.written.name.text;
        std::optional<agrt::TreeNode> root;
        for (const agrt::TreeNode each : result_.tree().roots())
            if (result_.locate(each.span()).source == &result_.source()) root = each;
        const auto own = inTree(test_.program.own);
        // Comments at the ends of a program are outside its root.
        const auto whole = root && (own.covers(root->span()) || own.size() == 0) ? root->span() : own;
        agrt::Spelling spelling(name);
        const auto value =
            attributeAt(result_.tree(), expectation.span ? inTree(*expectation.span) : whole, name, spelling);
        if (!value)
            fail(expectation,
                 fmt::format("no phrase or name with exactly this span has '{}'{}", name, spelling.suggestion()));
        else if (value->text() != expectation.written.text->text)
            fail(expectation, value->isError() ? fmt::format("'{}' is the error value", name)
                                               : fmt::format("{} = {}", name, quote(value->text())));
    }

    void checkResolution(const Expectation& expectation) {
        std::string actual = "no name is looked up here";
        const Span use = inTree(*expectation.span);
        for (const auto& reference : result_.tree().referencesAt(use.begin)) {
            if (reference.span != use || reference.declares) continue;
            const auto declaration = reference.symbol.declaration();
            if (declaration == inTree(expectation.declaration)) return;
            if (std::ranges::count(reference.symbol.declarations(), inTree(expectation.declaration)) != 0) return;
            actual = declaration ? "resolves to " + describe(result_.locate(*declaration))
                                 : "resolves to an entry from outside the program";
        }
        fail(expectation, actual);
    }

    void fail(const Expectation& expectation, std::string actual) {
        const auto& written = expectation.written.where;
        mismatches_.push_back(
            {expectation.span ? test_.program.locate(*expectation.span) : test_.program.locate(test_.program.own),
             std::string(written.text()), std::move(actual)});
    }

    [[nodiscard]] std::string describe(const Location& where) const {
        if (!inProgram(where)) return where.source ? agrt::describe(where) : "no place";
        const auto [line, column] = test_.where.source->position(test_.program.locate(*inProgram(where)).span.begin);
        const auto text = where.text().substr(0, where.text().find('\n'));
        return fmt::format("{}:{} `{}{}`", line, column, text, text.size() < where.span.size() ? "..." : "");
    }

    [[nodiscard]] std::string describe(const agrt::Diagnostic& diagnostic) const {
        auto text = fmt::format("{} {} {} at {}", agrt::severityName(diagnostic.severity), diagnostic.code,
                                quote(diagnostic.message), describe(diagnostic.where));
        for (const auto& note : diagnostic.notes)
            text += fmt::format(" note {} at {}", quote(note.message), describe(note.where));
        for (const agrt::Fix& fix : diagnostic.fixes)
            text += fmt::format(" fixed by {} to `{}`", quote(fix.title), fixedBy(fix));
        return text;
    }

    const Test& test_;
    const agrt::Result& result_;
    const agrt::Diagnostics& diagnostics_;
    std::vector<const Expectation*> claims_; ///< For each diagnostic.
    std::vector<Mismatch> mismatches_;
};

} // namespace

bool needsTree(const Test& test) { return !std::ranges::all_of(test.expectations, isAboutDiagnostic); }

std::vector<Mismatch> judgeExpectations(const Test& test, const agrt::Result& result) {
    return Judge(test, result).mismatches();
}

} // namespace ag::testing
