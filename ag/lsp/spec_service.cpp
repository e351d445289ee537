#include "ag/lsp/spec_service.hpp"

#include "ag/codes.hpp"
#include "ag/compose/imports.hpp"
#include "ag/lsp/definitions.hpp"
#include "ag/lsp/failing_tests.hpp"
#include "ag/lsp/sorts_in_text.hpp"
#include "ag/lsp/spec_names.hpp"
#include "ag/parse/parse.hpp"
#include "ag/pipeline.hpp"
#include "ag/testing/files.hpp"

namespace ag::lsp {

namespace {

namespace fs = std::filesystem;
using agrt::Location;
using namespace agrt::lsp;

class SpecInsight final : public Insight {
public:
    SpecInsight(agrt::Source source, std::vector<fs::path> libraryFolders)
        : source_(std::move(source)), libraryFolders_(std::move(libraryFolders)),
          imports_(parseSpec(source_, diagnostics_).imports) {
        // A file of tests is no spec by itself.
        if (source_.name().ends_with(".test.ag")) {
            analyseSubject();
            return;
        }
        analysis_ = analyse(source_, libraryFolders_);
        diagnostics_ = analysis_->diagnostics;
        excuseLibrary();
        markBrokenImport();
        addFailingTests();
    }

    const agrt::Diagnostics& diagnostics() override { return diagnostics_; }

    std::vector<Location> definitions(std::uint32_t offset) override {
        const Composed& composed = index().composed();
        for (const syntax::Word& import : imports_) {
            if (!import.where.span.covers({offset, offset})) continue;
            for (const auto& source : composed.sources)
                if (names(import, *source)) return {{source.get(), {}}};
            return {};
        }
        return findDefinitions(composed.spec, {&index().source(), {offset, offset}});
    }

    std::vector<Location> references(std::uint32_t offset, bool withDeclaration) override {
        std::vector<Location> found;
        for (const Mention* each : mentionsLike(offset))
            if (withDeclaration || !each->declares()) found.push_back(each->where);
        return found;
    }

    std::vector<Highlight> highlights(std::uint32_t offset) override {
        std::vector<Highlight> found;
        for (const Mention* each : mentionsLike(offset))
            if (each->where.source == &index().source()) found.push_back({each->where.span, each->declares()});
        return found;
    }

    std::optional<Hover> hover(std::uint32_t offset) override {
        const Mention* const mention = index().at(offset);
        std::string text;
        if (mention != nullptr && offset < mention->where.span.end)
            for (const Mention* each : index().declarationsOf(*mention)) {
                if (!each->isHeading() || (each->kind == "class" && !text.empty())) continue;
                text.append(text.empty() ? "" : "\n").append(each->detail);
                if (each->kind == "class" && hasSorts()) text += attributesOf(analysis_->spec, each->where.text());
                if (!each->comment.empty()) text += "\n\n" + each->comment;
            }
        if (!text.empty()) return Hover{mention->where.span, text};
        return hasSorts() ? sortAt(analysis_->spec, offset) : std::nullopt;
    }

    std::vector<Suggestion> suggestions(std::uint32_t offset) override { return index().suggestions(offset); }
    agrt::Span nameToRename(std::uint32_t offset) override { return lsp::nameToRename(index(), offset); }

    std::vector<agrt::Replacement> rename(std::uint32_t offset, const std::string& name) override {
        return lsp::rename(index(), offset, name, libraryFolders_);
    }

    std::vector<Heading> outline() override { return index().outline(false); }
    std::vector<Heading> outlinesWith(const std::string& /*text*/) override { return index().outline(true); }
    std::vector<Colour> colours(agrt::Span within) override { return index().colours(within); }
    std::vector<Fold> folds() override { return index().folds(); }

    std::vector<Hint> hints(agrt::Span within) override {
        return hasSorts() ? sortHints(analysis_->spec, within) : std::vector<Hint>();
    }

private:
    const SpecNames& index() { return index_ ? *index_ : index_.emplace(source_, libraryFolders_); }

    std::vector<const Mention*> mentionsLike(std::uint32_t offset) {
        const Mention* const mention = index().at(offset);
        return mention != nullptr ? index().mentionsLike(*mention) : std::vector<const Mention*>();
    }

    [[nodiscard]] bool hasSorts() const {
        return analysis_ && !agrt::hasErrors(analysis_->diagnostics) &&
               analysis_->spec.source->name() == source_.name();
    }

    void analyseSubject() try {
        const auto spec = testing::specOfTestFile(source_.name());
        if (!spec || agrt::hasErrors(diagnostics_)) return;
        analysis_ = analyse(agrt::Source::read(*spec), libraryFolders_);
        addFailingTests();
    } catch (const std::runtime_error& error) {
        diagnostics_.push_back({{&source_, {}}, SpecCode("test"), error.what()});
    }

    void addFailingTests() {
        if (agrt::hasErrors(analysis_->diagnostics)) return;
        failing_ = findFailingTests(*analysis_, source_, libraryFolders_);
        diagnostics_.insert(diagnostics_.end(), failing_.diagnostics.begin(), failing_.diagnostics.end());
    }

    [[nodiscard]] bool names(const syntax::Word& import, const agrt::Source& source) const {
        const auto file = findImport(import, libraryFolders_);
        std::error_code ignored;
        return file && fs::equivalent(*file, source.name(), ignored);
    }

    /// A spec with neither a name nor productions is meant to be imported, and lacks nothing.
    void excuseLibrary() {
        const syntax::Spec& spec = analysis_->composed.spec;
        if (!spec.language.text.empty() || !spec.nonterminals.empty()) return;
        std::erase_if(diagnostics_, [&](const agrt::Diagnostic& each) {
            return each.code == "incomplete" && each.where == spec.language.where;
        });
    }

    /// The file that has the error may not be open, and then nothing in sight would show it.
    void markBrokenImport() {
        const auto error = std::ranges::find_if(analysis_->diagnostics, [&](const agrt::Diagnostic& each) {
            return each.severity == agrt::Severity::error && each.where.source != nullptr &&
                   each.where.source->name() != source_.name();
        });
        if (error == analysis_->diagnostics.end() || imports_.empty()) return;
        auto import =
            std::ranges::find_if(imports_, [&](const auto& each) { return names(each, *error->where.source); });
        if (import == imports_.end()) import = imports_.begin();
        const std::string file = fs::path(error->where.source->name()).filename();
        diagnostics_.insert(diagnostics_.begin(), {import->where,
                                                   SpecCode("import"),
                                                   "there is an error in " + file + ": " + error->message,
                                                   {{error->where, error->message}}});
    }

    agrt::Source source_;
    std::vector<fs::path> libraryFolders_;
    agrt::Diagnostics diagnostics_;
    std::vector<syntax::Word> imports_;
    std::optional<Analysis> analysis_;
    FailingTests failing_;
    std::optional<SpecNames> index_;
};

} // namespace

agrt::lsp::Service specService(std::vector<fs::path> libraryFolders) {
    const auto study = [folders = std::move(libraryFolders)](agrt::Source source) {
        return std::make_unique<SpecInsight>(std::move(source), folders);
    };
    return {.name = "agc", .study = study, .readsOtherFiles = true, .triggers = {"."}};
}

} // namespace ag::lsp
