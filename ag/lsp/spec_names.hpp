#pragma once

#include "ag/compose/compose.hpp"
#include "ag/lsp/mentions.hpp"

namespace ag::lsp {

/// The names of a spec and of all that it imports. Offsets are in the spec's own file.
class SpecNames {
public:
    SpecNames(const agrt::Source& source, const std::vector<std::filesystem::path>& libraryFolders);

    [[nodiscard]] const Composed& composed() const { return composed_; }
    [[nodiscard]] const agrt::Source& source() const { return *composed_.sources.front(); }
    [[nodiscard]] const std::vector<Mention>& mentions() const { return mentions_; }

    /// The cursor may also stand just after the name.
    [[nodiscard]] const Mention* at(std::uint32_t offset) const;
    /// An occurrence such as `E1` leads on to its nonterminal. Attributes of one name count as one.
    [[nodiscard]] std::vector<const Mention*> declarationsOf(const Mention& mention) const;
    /// All that share a declaration with it, itself included.
    [[nodiscard]] std::vector<const Mention*> mentionsLike(const Mention& mention) const;

    [[nodiscard]] std::vector<agrt::lsp::Heading> outline(bool withImports) const;
    [[nodiscard]] std::vector<agrt::lsp::Colour> colours(agrt::Span within) const;
    [[nodiscard]] std::vector<agrt::lsp::Fold> folds() const;
    [[nodiscard]] std::vector<agrt::lsp::Suggestion> suggestions(std::uint32_t offset) const;

private:
    [[nodiscard]] const Mention* find(agrt::Location where) const;

    Composed composed_;
    std::vector<Mention> mentions_; ///< Each file's in source order, this file's first.
};

// rename.cpp. Both throw agrt::lsp::RenameRefused.
/// Without the number of an occurrence.
agrt::Span nameToRename(const SpecNames& names, std::uint32_t offset);
std::vector<agrt::Replacement> rename(const SpecNames& names, std::uint32_t offset, const std::string& name,
                                      const std::vector<std::filesystem::path>& libraryFolders);

} // namespace ag::lsp
