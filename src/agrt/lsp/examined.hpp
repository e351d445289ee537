#pragma once

#include <agrt/api/check.hpp>
#include <agrt/lsp/service.hpp>

#include <unordered_map>

namespace agrt::lsp {

/// A result with its tree, seen from the document that it was made for. In a project, the positions of the tree run on
/// from file to file, so they differ from the document's offsets.
class Examined {
public:
    Examined(const Language& language, Result checked);

    const Language& language;
    const Result result;
    const Tree tree;
    const std::string_view text; ///< The document's.
    const std::uint32_t start;   ///< Its position in the tree.

    [[nodiscard]] Span inTree(Span own) const { return {own.begin + start, own.end + start}; }
    [[nodiscard]] Span inDocument(Span span) const { return {span.begin - start, span.end - start}; }
    [[nodiscard]] Span whole() const { return {0, static_cast<std::uint32_t>(text.size())}; }

    /// Those that start in a span of the document.
    [[nodiscard]] std::span<const Reference> referencesIn(Span own) const;
    /// The cursor may also stand just after the name.
    [[nodiscard]] std::span<const Reference> referencesAt(std::uint32_t own) const;
    /// All those to what the name at the cursor declares or means.
    [[nodiscard]] std::vector<Reference> referencesLike(std::uint32_t own) const;

    Kind kindOf(const Symbol& symbol);
    /// The document's as they are written, without repairs or those that have no text.
    const std::vector<Lexeme>& tokens();

private:
    std::unordered_map<std::uint64_t, Kind> kinds_;
    std::optional<std::vector<Lexeme>> tokens_;
};

// hover.cpp
std::optional<Hover> hoverAt(Examined& examined, std::uint32_t offset);
std::vector<Hint> hintsIn(Examined& examined, Span within);

// outline.cpp
enum class Details { wanted, unwanted };
std::vector<Heading> outlineOf(Examined& examined, std::span<const Reference> references, Details details);

// colours.cpp
std::vector<Colour> coloursIn(Examined& examined, Span within);
std::vector<Fold> foldsOf(Examined& examined);

} // namespace agrt::lsp
