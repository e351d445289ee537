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
    ProgramInsight(const Language& language, CheckOptions options, Source source)
        : language_(language), options_(std::move(options)), plain_(check(language, std::move(source), options_)) {
        options_.tree = true;
    }

    const Diagnostics& diagnostics() override { return plain_.diagnostics(); }

    std::vector<Location> definitions(std::uint32_t offset) override {
        std::vector<Location> found;
        for (const Reference& reference : referencesAt(offset))
            if (const auto declaration = reference.symbol.declaration()) addOnce(found, *declaration);
        return found;
    }

    std::vector<Location> references(std::uint32_t offset, bool withDeclaration) override {
        const auto here = referencesAt(offset);
        std::vector<Location> found;
        for (const Reference& reference : tree().references())
            if (std::ranges::count(here, reference.symbol, &Reference::symbol) != 0 &&
                (withDeclaration || reference.symbol.declaration() != reference.span))
                addOnce(found, reference.span);
        return found;
    }

    std::optional<Hover> hover(std::uint32_t offset) override {
        std::string text;
        for (const Symbol& symbol : tree().symbolsAt(offset))
            text.append(text.empty() ? "" : "\n").append(describe(symbol)).append(commentOn(symbol));
        if (!text.empty()) return Hover{tree().referencesAt(offset).front().span, text};
        const auto smallest = tree().nodeAt({offset, offset + 1});
        for (auto node = smallest; node && node->span() == smallest->span(); node = node->parent())
            for (const auto& [name, value] : node->attributes())
                if (value.sort().kind == SortInfo::Kind::type && !value.isError())
                    return Hover{node->span(), value.text()};
        return std::nullopt;
    }

    std::vector<Suggestion> suggestions(std::uint32_t offset) override {
        return suggestNames(language_, options_, plain_.source(), offset);
    }

private:
    Tree tree() {
        if (!full_) full_ = check(language_, plain_.source(), options_);
        return full_->tree();
    }

    /// The doc comment before its name, or before a phrase in which it is the first name that is declared.
    std::string commentOn(const Symbol& symbol) {
        const auto name = symbol.declaration();
        if (!name || std::ranges::count(language_.lexicon->groups, docGroup) == 0) return "";
        std::uint32_t earlier = 0;
        for (const Reference& other : tree().references())
            if (other.declares && other.span.end <= name->begin) earlier = other.span.end;
        SkippedText skipped(*language_.lexicon, plain_.source().text());
        auto comment = skipped.before(name->begin, docGroup);
        for (auto node = tree().nodeAt(*name); !comment && node && node->parent() && node->span().begin >= earlier;
             node = node->parent())
            comment = skipped.before(node->span().begin, docGroup);
        return comment ? "\n\n" + *comment : "";
    }

    /// The cursor may also stand just after the name.
    std::span<const Reference> referencesAt(std::uint32_t offset) {
        const auto found = tree().referencesAt(offset);
        return found.empty() && offset != 0 ? tree().referencesAt(offset - 1) : found;
    }

    void addOnce(std::vector<Location>& locations, Span span) const {
        if (locations.empty() || locations.back().span != span) locations.push_back({&plain_.source(), span});
    }

    const Language& language_;
    CheckOptions options_;
    Result plain_;
    std::optional<Result> full_;
};

} // namespace

Service checkerService(const Language& language, CheckOptions options) {
    Service service{.name = std::string(language.name),
                    .study =
                        [&language, options = std::move(options)](Source source) {
                            return std::make_unique<ProgramInsight>(language, options, std::move(source));
                        },
                    .knowsNames = true};
    if (hasLiteral(language, ".")) service.triggers = {"."};
    return service;
}

} // namespace agrt::lsp
