#include "ag/lsp/spec_service.hpp"

#include "ag/codes.hpp"
#include "ag/compose/imports.hpp"
#include "ag/lsp/definitions.hpp"
#include "ag/lsp/failing_tests.hpp"
#include "ag/parse/parse.hpp"
#include "ag/pipeline.hpp"
#include "ag/testing/files.hpp"

namespace ag::lsp {

namespace {

namespace fs = std::filesystem;
using agrt::Location;

class SpecInsight final : public agrt::lsp::Insight {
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
        if (agrt::Diagnostics known; !composed_) composed_ = composeSpec(source_, libraryFolders_, known);
        for (const syntax::Word& import : imports_) {
            if (!import.where.span.covers({offset, offset})) continue;
            for (const auto& source : composed_->sources)
                if (names(import, *source)) return {{source.get(), {}}};
            return {};
        }
        return findDefinitions(composed_->spec, {composed_->sources.front().get(), {offset, offset}});
    }

private:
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
    std::optional<Composed> composed_;
};

} // namespace

agrt::lsp::Service specService(std::vector<fs::path> libraryFolders) {
    const auto study = [folders = std::move(libraryFolders)](agrt::Source source) {
        return std::make_unique<SpecInsight>(std::move(source), folders);
    };
    return {.name = "agc", .study = study, .readsOtherFiles = true};
}

} // namespace ag::lsp
