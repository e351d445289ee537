#pragma once

#include <agrt/recovery/edit.hpp>
#include <agrt/values/language.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace agrt {

/// Judges edits by how well their result resembles the rest of the program, in runs of up to three kinds of token.
class Likelihood {
public:
    Likelihood(const Language& language, std::span<const Lexeme> tokens);

    /// Less for an edit that is more likely to be what the author meant.
    [[nodiscard]] double cost(const Edit& edit, std::span<const Lexeme> tokens) const;
    [[nodiscard]] bool isName(TokenKind kind) const { return isName_[kind]; }

private:
    [[nodiscard]] double surprise(std::span<const TokenKind> kinds) const;
    [[nodiscard]] double count(std::span<const TokenKind> run) const;

    const Language& language_;
    std::vector<bool> isName_;
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> counts_;
};

} // namespace agrt
