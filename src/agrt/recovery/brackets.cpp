#include <agrt/recovery/brackets.hpp>

#include <algorithm>

namespace agrt {

namespace {

struct Pair {
    TokenKind opener;
    TokenKind closer;
};

std::vector<Pair> pairsOf(const Language& language) {
    const auto kindOf = [&](char bracket) {
        const auto isIt = [&](const TokenInfo& token) {
            return token.isLiteral && token.name == std::string_view(&bracket, 1);
        };
        return static_cast<TokenKind>(std::ranges::find_if(language.tokens, isIt) - language.tokens.begin());
    };
    std::vector<Pair> pairs;
    for (const char* pair : {"()", "[]", "{}"})
        if (const Pair kinds{kindOf(pair[0]), kindOf(pair[1])};
            std::max(kinds.opener, kinds.closer) < language.tokens.size())
            pairs.push_back(kinds);
    return pairs;
}

class Layout {
public:
    Layout(std::string_view text, std::span<const Lexeme> tokens, TokenIndex error)
        : text_(text), tokens_(tokens), error_(error) {}

    /// The first opener from `first` on whose closer is indented less than its own line, or else `first`.
    [[nodiscard]] TokenIndex culprit(TokenIndex first, Pair pair) const {
        std::vector<std::pair<TokenIndex, std::size_t>> open;
        std::size_t current = indentOfLine(first);
        for (TokenIndex token = first; token < error_; ++token) {
            const bool isFirstOnLine = startsLine(text_, tokens_, token);
            if (isFirstOnLine) current = indentOfLine(token);
            if (tokens_[token].kind == pair.opener) open.emplace_back(token, current);
            if (tokens_[token].kind != pair.closer) continue;
            const auto [opener, indent] = open.back();
            open.pop_back();
            if (isFirstOnLine && current < indent && due(opener) != error_) return opener;
        }
        return first;
    }

    /// Where the lines that are indented under an opener end. The error, if there are none or they reach it.
    [[nodiscard]] TokenIndex due(TokenIndex opener) const {
        const std::size_t indent = indentOfLine(opener);
        bool hasBody = false;
        for (TokenIndex token = opener + 1; token < error_; ++token) {
            if (!startsLine(text_, tokens_, token)) continue;
            if (indentOfLine(token) <= indent) return hasBody ? token : error_;
            hasBody = true;
        }
        return error_;
    }

private:
    [[nodiscard]] std::size_t indentOfLine(TokenIndex token) const {
        const std::size_t lineStart = text_.substr(0, tokens_[token].span.begin).rfind('\n') + 1;
        return text_.find_first_not_of(" \t", lineStart) - lineStart;
    }

    std::string_view text_;
    std::span<const Lexeme> tokens_;
    TokenIndex error_;
};

} // namespace

std::optional<OpenBracket> findOpenBracket(const Language& language, std::string_view text,
                                           std::span<const Lexeme> tokens, TokenIndex error) {
    const std::vector<Pair> pairs = pairsOf(language);
    std::vector<int> closed(pairs.size());
    for (TokenIndex token = error; token-- > 0;) {
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (tokens[token].kind == pairs[i].closer) ++closed[i];
            if (tokens[token].kind != pairs[i].opener || closed[i]-- > 0) continue;
            const Layout layout(text, tokens, error);
            const TokenIndex culprit = layout.culprit(token, pairs[i]);
            return OpenBracket{token, pairs[i].closer, culprit, layout.due(culprit)};
        }
    }
    return std::nullopt;
}

bool startsLine(std::string_view text, std::span<const Lexeme> tokens, TokenIndex token) {
    if (token == 0) return true;
    const std::uint32_t gap = tokens[token - 1].span.end;
    return text.substr(gap, tokens[token].span.begin - gap).find('\n') != std::string_view::npos;
}

} // namespace agrt
