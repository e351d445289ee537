#pragma once

#include <agrt/values/classification.hpp>

#include <map>
#include <tuple>
#include <vector>

namespace agrt {

/// Says which kind of token each name is, for a spec with `classify`. Every version of the table is kept, as one change
/// to an earlier one, so a number is enough to come back to it.
class NameClasses {
public:
    /// In version 0, all names are plain.
    using Version = std::uint32_t;

    explicit NameClasses(const Classification& spec);

    /// The version in which the name is of that kind, and all else is as now. The same change gives the same version.
    Version with(NameId name, TokenKind kind);
    /// The same for all the changes that lead from one version to a later one.
    Version withChanges(Version from, Version to);
    void moveTo(Version version);

    /// Gives each name the kind that it has now. One that recovery made up has no text, and keeps its kind.
    void classify(std::span<Lexeme> tokens) const;
    [[nodiscard]] bool isName(TokenKind kind) const { return isName_[kind] != 0; }

private:
    struct Change {
        Version parent; ///< Always a lower number.
        NameId name;
        TokenKind before;
        TokenKind after;
    };

    TokenKind plain_;
    std::vector<std::uint8_t> isName_; ///< By kind.
    std::vector<TokenKind> kinds_;     ///< By name. The last is plain, and serves for all later names.
    std::vector<Change> changes_{1};   ///< By the version that each makes.
    std::map<std::tuple<Version, NameId, TokenKind>, Version> versions_;
    Version current_ = 0;
};

} // namespace agrt
