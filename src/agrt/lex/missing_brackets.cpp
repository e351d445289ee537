#include <agrt/lex/missing_brackets.hpp>

#include <agrt/lex/line_filter.hpp>

#include <algorithm>

namespace agrt {
namespace {

int directionOf(const TokenTraits& traits) { return traits.nesting + traits.resuming; }

/// For each token, whether it is a bracket that has no partner.
std::vector<bool> findLoneBrackets(const Lexicon& lexicon, std::span<const Lexeme> tokens) {
    std::vector<bool> isLone(tokens.size());
    std::vector<std::size_t> open;
    std::vector<std::size_t> openOfKind(lexicon.traits.size());
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const TokenTraits& traits = lexicon.traits[tokens[index].kind];
        isLone[index] = directionOf(traits) != 0;
        if (directionOf(traits) > 0) {
            open.push_back(index);
            ++openOfKind[tokens[index].kind];
        }
        while (directionOf(traits) < 0 && isLone[index] && openOfKind[traits.partner] != 0) {
            const std::size_t opener = open.back();
            open.pop_back();
            --openOfKind[tokens[opener].kind];
            if (tokens[opener].kind == traits.partner) isLone[opener] = isLone[index] = false;
        }
    }
    return isLone;
}

} // namespace

std::vector<Lexeme> withMissingBrackets(const Lexicon& lexicon, std::string_view text, std::span<const Lexeme> tokens) {
    struct Open {
        TokenKind closer;
        std::uint32_t column; ///< Of its line.
        bool isLone;
    };
    const std::vector<bool> isLone = findLoneBrackets(lexicon, tokens);
    if (std::ranges::find(isLone, true) == isLone.end()) return {tokens.begin(), tokens.end()};
    std::vector<Lexeme> result;
    result.reserve(tokens.size() + std::ranges::count(isLone, true));
    std::vector<Open> open;
    const auto add = [&](TokenKind kind, std::uint32_t offset) {
        result.push_back({{offset, offset}, 0, kind, Fault::missingBracket});
    };
    const auto closeLone = [&](std::uint32_t column) {
        for (; !open.empty() && open.back().isLone && open.back().column >= column; open.pop_back())
            add(open.back().closer, result.back().span.end);
    };
    std::uint32_t column = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const Lexeme& token = tokens[index];
        const TokenTraits& traits = lexicon.traits[token.kind];
        const std::uint32_t gap = index == 0 ? 0 : tokens[index - 1].span.end;
        // Most gaps are too short to be worth a call to search them.
        if (index == 0 || std::ranges::count(text.substr(gap, token.span.begin - gap), '\n') != 0) {
            column = Indentation::at(text, token.span.begin).wide;
            if (directionOf(traits) >= 0) closeLone(column);
        }
        if (directionOf(traits) > 0) {
            open.push_back({traits.partner, column, isLone[index]});
        } else if (directionOf(traits) < 0 && isLone[index]) {
            add(traits.partner, token.span.begin);
        } else if (directionOf(traits) < 0) {
            closeLone(0);
            open.pop_back();
        }
        result.push_back(token);
    }
    return result;
}

} // namespace agrt
