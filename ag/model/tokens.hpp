#pragma once

// What a spec says of its tokens.

#include "ag/model/term.hpp"

#include <agrt/lex/token_traits.hpp>

#include <algorithm>

namespace ag {

inline constexpr int mainMode = 0;

struct ModeAction {
    agrt::ModeChange change = agrt::ModeChange::none;
    int mode = absent; ///< The new one.
};

/// How a token's text becomes its name.
struct TokenNaming {
    agrt::Naming::Case letters = agrt::Naming::Case::kept;
    std::string group{}; ///< Set if only this group of the pattern counts.
    std::string word{};  ///< Set if the name is always this.
    Location where{};    ///< Of the group.

    [[nodiscard]] bool isPlain() const { return letters == agrt::Naming::Case::kept && group.empty() && word.empty(); }
};

/// Its index in Spec::tokens is its agrt::TokenKind, so the first two are the end of the file and an invalid token.
struct Token {
    /// No text matches a special token by itself.
    enum class Form { special, literal, pattern };
    Form form = Form::literal;
    std::string name;        ///< For a literal, its text.
    std::string pattern{};   ///< As written, without the slashes.
    std::string description; ///< For syntax errors: `'while'`, `a name`.
    bool isName = false;     ///< It is declared or looked up, or its text is kept, so the scanner interns it.
    int precedence = 0;      ///< Levels count from 1, loosest first; 0 is none.
    Location where{};        ///< The pattern, or the first use of a literal.
    int mode = mainMode;
    ModeAction action{};
    TokenNaming naming{};
    /// The token that it may also be read as: that of names for a soft keyword, and a character for a piece.
    int standsFor = absent;
    std::vector<int> laterPieces{}; ///< If it is split, it is only its first character, and these tokens follow.
    int pieceOf = absent;           ///< The split token, if this is one of its later pieces.
    std::vector<int> members{};     ///< If it is only a name for these tokens.
    int classAfter = absent;        ///< If it is a mark: the token that the names which are then declared become.
};

struct Skip {
    std::string pattern;  ///< Or the opener of a nested comment.
    std::string closer{}; ///< Set for a nested comment.
    Location where{};
    int mode = mainMode;
    ModeAction action{}; ///< A region is a skip that is scanned again.
};

/// A set of tokens and skips that the scanner tries. The main mode has all literals.
struct Mode {
    /// A token from elsewhere, with what it does in this mode.
    struct Guest {
        int token;
        ModeAction action;
        Location where;
    };
    std::string name;
    int base = absent;
    std::vector<Guest> guests{};
};

/// Skips a literal together with the brackets after it.
struct BalancedSkip {
    int token;
    std::vector<std::string> words; ///< The opener, the closer, and those that keep it all from being skipped.
};

/// `layout`. The lists are of tokens, and brackets are in pairs.
struct LineRules {
    agrt::LineTokens tokens{};
    std::vector<int> after{};
    std::vector<int> unless{};
    std::vector<int> outside{};
    std::vector<int> inside{};
};

struct Scanning {
    std::vector<Mode> modes{{"main"}};
    std::vector<BalancedSkip> balancedSkips{};
    LineRules layout{};
    bool ignoresCase = false;
};

/// Whether a literal is a word: a letter, and then letters, digits and underscores.
inline bool isKeyword(const Token& token) {
    const auto isLetter = [](char each) { return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z'); };
    const auto isInWord = [&](char each) { return isLetter(each) || (each >= '0' && each <= '9') || each == '_'; };
    return token.form == Token::Form::literal && isLetter(token.name[0]) && std::ranges::all_of(token.name, isInWord);
}

} // namespace ag
