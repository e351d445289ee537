#include <agrt/lsp/checker_service.hpp>

#include <agrt/lex/skipped_text.hpp>
#include <agrt/lsp/suggestions.hpp>
#include <agrt/lsp/summary.hpp>

namespace agrt::lsp {

namespace {

std::string describe(const Symbol& symbol) {
    const std::string name = std::string(symbol.space().description) + ' ' + std::string(symbol.name());
    return symbol.attributes().empty() ? name : name + ": " + summaryOf(symbol);
}

/// An edit pays only for a check without the tree. The first question about a version pays for the tree.
class ProgramInsight final : public Insight {
public:
    ProgramInsight(const Language& language, Program& program, const Source& source)
        : language_(language), program_(program), source_(source), plain_(program.check(source, false)),
          files_(plain_.files()) {}

    const Diagnostics& diagnostics() override { return plain_.diagnostics(); }
    bool dependsOn(const std::string& file) override { return std::ranges::binary_search(files_, file); }

    std::vector<Location> definitions(std::uint32_t offset) override {
        std::vector<Location> found;
        for (const Reference& reference : referencesAt(offset))
            for (const Span declaration : reference.symbol.declarations()) addOnce(found, full_->locate(declaration));
        return found;
    }

    std::vector<Location> references(std::uint32_t offset, bool withDeclaration) override {
        const auto own = referencesAt(offset);
        if (own.empty()) return {};
        if (auto all = program_.checkAllWith(source_, full_->locate(own.front().span).text())) full_ = std::move(all);
        const auto here = referencesAt(offset);
        std::vector<Location> found;
        for (const Reference& reference : tree().references())
            if (std::ranges::count(here, reference.symbol, &Reference::symbol) != 0 &&
                (withDeclaration || !reference.declares))
                addOnce(found, full_->locate(reference.span));
        return found;
    }

    std::optional<Hover> hover(std::uint32_t own) override {
        const std::uint32_t offset = inTree(own);
        std::string text;
        for (const Symbol& symbol : tree().symbolsAt(offset))
            text.append(text.empty() ? "" : "\n").append(describe(symbol)).append(commentOn(symbol));
        if (!text.empty()) return Hover{full_->locate(tree().referencesAt(offset).front().span).span, text};
        const auto smallest = tree().nodeAt({offset, offset + 1});
        for (auto node = smallest; node && node->span() == smallest->span(); node = node->parent())
            for (const auto& [name, value] : node->attributes())
                if (value.sort().kind == SortInfo::Kind::type && !value.isError())
                    return Hover{full_->locate(node->span()).span, value.text()};
        return std::nullopt;
    }

    std::vector<Suggestion> suggestions(std::uint32_t offset) override {
        return suggestNames(language_, program_, source_, offset);
    }

private:
    Tree tree() {
        if (!full_) full_ = program_.check(source_, true);
        return full_->tree();
    }

    std::uint32_t inTree(std::uint32_t offset) {
        tree();
        return full_->offsetOf(full_->source().name()) + offset;
    }

    /// The doc comment before its name, or before a phrase in which it is the first name that is declared.
    std::string commentOn(const Symbol& symbol) {
        const auto name = symbol.declaration();
        if (!name || std::ranges::count(language_.lexicon->groups, docGroup) == 0) return "";
        std::uint32_t earlier = 0;
        for (const Reference& other : tree().references())
            if (other.declares && other.span.end <= name->begin) earlier = other.span.end;
        const Location home = full_->locate(*name);
        SkippedText skipped(*language_.lexicon, home.source->text());
        auto comment = skipped.before(home.span.begin, docGroup);
        for (auto node = tree().nodeAt(*name); !comment && node && node->parent() && node->span().begin >= earlier;
             node = node->parent())
            comment = skipped.before(full_->locate(node->span()).span.begin, docGroup);
        return comment ? "\n\n" + *comment : "";
    }

    /// The cursor may also stand just after the name.
    std::span<const Reference> referencesAt(std::uint32_t own) {
        const std::uint32_t offset = inTree(own);
        const auto found = tree().referencesAt(offset);
        return found.empty() && own != 0 ? tree().referencesAt(offset - 1) : found;
    }

    static void addOnce(std::vector<Location>& locations, Location where) {
        if (locations.empty() || locations.back() != where) locations.push_back(where);
    }

    const Language& language_;
    Program& program_;
    Source source_;
    Result plain_;
    std::vector<std::string> files_;
    std::optional<Result> full_;
};

class LoneProgram final : public Program {
public:
    LoneProgram(const Language& language, CheckOptions options) : language_(language), options_(std::move(options)) {}

    Result check(const Source& source, bool tree, std::optional<std::uint32_t> choicesAt) override {
        options_.tree = tree;
        options_.choicesAt = choicesAt;
        return agrt::check(language_, source, options_);
    }

private:
    const Language& language_;
    CheckOptions options_;
};

} // namespace

std::unique_ptr<Insight> insightInto(const Language& language, Program& program, const Source& source) {
    return std::make_unique<ProgramInsight>(language, program, source);
}

Service serviceFor(const Language& language) {
    Service service{.name = std::string(language.name), .study = {}, .knowsNames = true};
    if (hasLiteral(language, ".")) service.triggers = {"."};
    return service;
}

Service checkerService(const Language& language, CheckOptions options) {
    if (options.loader) return projectService(language, options, {}, {});
    Service service = serviceFor(language);
    service.study = [&language, program = std::make_shared<LoneProgram>(language, std::move(options))](
                        const Source& source) { return insightInto(language, *program, source); };
    return service;
}

} // namespace agrt::lsp
