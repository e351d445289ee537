#include <agrt/lsp/checker_service.hpp>

#include <agrt/lsp/rename.hpp>
#include <agrt/lsp/suggestions.hpp>

namespace agrt::lsp {

namespace {

/// An edit pays only for a check without the tree. The first question about a version pays for the tree.
class ProgramInsight final : public Insight {
public:
    ProgramInsight(const Language& language, std::shared_ptr<Program> program, const Source& source)
        : language_(language), program_(std::move(program)), source_(source), plain_(program_->check(source, false)) {}

    const Diagnostics& diagnostics() override { return plain_.diagnostics(); }
    std::vector<std::string> files() override { return plain_.files(); }

    std::vector<Location> definitions(std::uint32_t offset) override {
        std::vector<Location> found;
        for (const Reference& reference : own().referencesAt(offset))
            for (const Span declaration : reference.symbol.declarations())
                if (const Location where = own().result.locate(declaration); found.empty() || found.back() != where)
                    found.push_back(where);
        return found;
    }

    std::vector<Location> references(std::uint32_t offset, bool withDeclaration) override {
        const auto here = own().referencesAt(offset);
        if (here.empty()) return {};
        const Examined& all = allWith({std::string(own().result.locate(here.front().span).text())});
        std::vector<Location> found;
        for (const Reference& reference : all.referencesLike(offset))
            if (withDeclaration || !reference.declares) found.push_back(all.result.locate(reference.span));
        return found;
    }

    std::vector<Highlight> highlights(std::uint32_t offset) override {
        std::vector<Highlight> found;
        for (const Reference& reference : own().referencesLike(offset))
            if (own().inTree(own().whole()).covers(reference.span))
                found.push_back({own().inDocument(reference.span), reference.declares});
        return found;
    }

    std::optional<Hover> hover(std::uint32_t offset) override { return hoverAt(own(), offset); }

    std::vector<Suggestion> suggestions(std::uint32_t offset) override {
        return suggest(language_, *program_, source_, offset);
    }

    Span nameToRename(std::uint32_t offset) override { return lsp::nameToRename(own(), offset); }

    std::vector<Replacement> rename(std::uint32_t offset, const std::string& name) override {
        const std::string old(source_.text(nameToRename(offset)));
        return lsp::rename(*program_, source_, allWith({old, name}), offset, name);
    }

    std::vector<Heading> outline() override {
        return outlineOf(own(), own().referencesIn(own().whole()), Details::wanted);
    }

    std::vector<Heading> outlinesWith(const std::string& text) override {
        // An editor asks with no text before the user has typed any, which is not worth a check of the whole project.
        if (text.empty()) return outline();
        Examined& all = allWith({text});
        return outlineOf(all, all.tree.references(), Details::unwanted);
    }

    std::vector<Colour> colours(Span within) override { return coloursIn(own(), within); }
    std::vector<Hint> hints(Span within) override { return hintsIn(own(), within); }
    std::vector<Fold> folds() override { return foldsOf(own()); }

private:
    Examined& own() { return own_ ? *own_ : own_.emplace(language_, program_->check(source_, true)); }

    Examined& allWith(const std::vector<std::string>& words) {
        return program_->isAlone() ? own() : all_.emplace(language_, program_->checkAllWith(source_, words, {}));
    }

    const Language& language_;
    std::shared_ptr<Program> program_;
    Source source_;
    Result plain_;
    std::optional<Examined> own_;
    std::optional<Examined> all_; ///< For the last question about the whole project.
};

class LoneProgram final : public Program {
public:
    LoneProgram(const Language& language, CheckOptions options) : language_(language), options_(std::move(options)) {}

    [[nodiscard]] const CheckOptions& options() const override { return options_; }
    [[nodiscard]] bool isAlone() const override { return true; }

    Result check(const Source& source, bool tree, std::optional<std::uint32_t> choicesAt) override {
        options_.tree = tree;
        options_.choicesAt = choicesAt;
        return agrt::check(language_, source, options_);
    }

    Result checkAllWith(const Source& source, const std::vector<std::string>& /*words*/,
                        const std::vector<Source>& edited) override {
        return check(edited.empty() ? source : edited.front(), true, std::nullopt);
    }

private:
    const Language& language_;
    CheckOptions options_;
};

} // namespace

std::unique_ptr<Insight> insightInto(const Language& language, std::shared_ptr<Program> program, const Source& source) {
    return std::make_unique<ProgramInsight>(language, std::move(program), source);
}

Service serviceFor(const Language& language) {
    Service service{.name = std::string(language.name), .study = {}};
    if (hasLiteral(language, ".")) service.triggers = {"."};
    return service;
}

Service checkerService(const Language& language, CheckOptions options) {
    if (options.loader) return projectService(language, options, {}, {});
    Service service = serviceFor(language);
    service.study = [&language, program = std::make_shared<LoneProgram>(language, std::move(options))](
                        const Source& source) { return insightInto(language, program, source); };
    return service;
}

} // namespace agrt::lsp
