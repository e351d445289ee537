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
    Layout(std::string_view text, std::span<const Lexeme> tokens, TokenIndex error, Pair pair)
        : text_(text), tokens_(tokens), error_(error), pair_(pair) {}

    /// Blames the first pair from `first` on whose closer is out of line with its opener, or else `first`.
    [[nodiscard]] OpenBracket blame(TokenIndex first) const {
        std::vector<std::pair<TokenIndex, std::size_t>> open;
        std::size_t current = indentOfLine(first);
        for (TokenIndex token = first; token < error_; ++token) {
            const bool isFirstOnLine = startsLine(text_, tokens_, token);
            if (isFirstOnLine) current = indentOfLine(token);
            if (tokens_[token].kind == pair_.opener) open.emplace_back(token, current);
            if (tokens_[token].kind != pair_.closer) continue;
            const auto [opener, indent] = open.back();
            open.pop_back();
            if (!isFirstOnLine || current == indent) continue;
            if (auto partner = current < indent ? closerFor(opener) : openerFor(token, opener))
                return {first, pair_.closer, current < indent ? opener : token, std::move(partner)};
        }
        return {first, pair_.closer, first, closerFor(first)};
    }

private:
    /// It goes after the lines that are indented under the opener.
    [[nodiscard]] std::optional<Edit> closerFor(TokenIndex opener) const {
        const std::size_t indent = indentOfLine(opener);
        bool hasBody = false;
        for (TokenIndex token = opener + 1; token < error_; ++token) {
            if (!startsLine(text_, tokens_, token)) continue;
            if (indentOfLine(token) <= indent)
                return hasBody ? std::optional(Edit{token, 0, {pair_.closer}}) : std::nullopt;
            hasBody = true;
        }
        return std::nullopt;
    }

    /// It goes before the lines that are indented more than the closer.
    [[nodiscard]] std::optional<Edit> openerFor(TokenIndex closer, TokenIndex taken) const {
        const std::size_t indent = indentOfLine(closer);
        TokenIndex body = closer;
        for (TokenIndex token = closer - 1; token > taken; --token) {
            if (!startsLine(text_, tokens_, token)) continue;
            if (indentOfLine(token) <= indent) return Edit{body, 0, {pair_.opener}};
            body = token;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::size_t indentOfLine(TokenIndex token) const {
        const std::size_t lineStart = text_.substr(0, tokens_[token].span.begin).rfind('\n') + 1;
        return text_.find_first_not_of(" \t", lineStart) - lineStart;
    }

    std::string_view text_;
    std::span<const Lexeme> tokens_;
    TokenIndex error_;
    Pair pair_;
};

} // namespace

std::optional<OpenBracket> findOpenBracket(const Language& language, std::string_view text,
                                           std::span<const Lexeme> tokens, TokenIndex error) {
    const std::vector<Pair> pairs = pairsOf(language);
    std::vector<int> closed(pairs.size());
    std::optional<OpenBracket> lastClosed;
    for (TokenIndex token = error; token-- > 0;) {
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            if (tokens[token].kind == pairs[i].closer) ++closed[i];
            if (tokens[token].kind != pairs[i].opener) continue;
            if (closed[i]-- == 0) return Layout(text, tokens, error, pairs[i]).blame(token);
            if (closed[i] == 0 && !lastClosed && tokens[error].kind == pairs[i].closer)
                lastClosed = OpenBracket{token, pairs[i].closer, token};
        }
    }
    if (!lastClosed) return std::nullopt;
    // A closer with nothing to close may belong to the last opener, if that one's closer has lost its own.
    const TokenIndex opener = lastClosed->innermost;
    const OpenBracket bracket = Layout(text, tokens, error, {tokens[opener].kind, lastClosed->closer}).blame(opener);
    return tokens[bracket.culprit].kind == bracket.closer ? std::optional(bracket) : std::nullopt;
}

bool startsLine(std::string_view text, std::span<const Lexeme> tokens, TokenIndex token) {
    if (token == 0) return true;
    const std::uint32_t gap = tokens[token - 1].span.end;
    return text.substr(gap, tokens[token].span.begin - gap).find('\n') != std::string_view::npos;
}

} // namespace agrt
