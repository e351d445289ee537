#include <agrt/recovery/wording.hpp>

#include <agrt/eval/builtins.hpp>
#include <agrt/recovery/layout_faults.hpp>

namespace agrt {

namespace {

/// With more to choose from, most are operators, and it is clearer to name only what the parser was waiting for.
constexpr std::size_t maxListed = 5;
/// A phrase with fewer starters, such as a type that is a name, fits by chance in too many places.
constexpr std::size_t minStarters = 3;

bool contains(const auto& range, const auto& value) { return std::ranges::find(range, value) != range.end(); }

} // namespace

SyntaxWording::SyntaxWording(Evaluator& evaluator) : language_(evaluator.language), source_(*evaluator.source) {
    for (int nonterminal = 0; nonterminal < std::ssize(language_.nonterminals); ++nonterminal) {
        Phrase phrase{language_.nonterminals[nonterminal].description, {}};
        if (phrase.description.empty()) continue;
        for (TokenKind kind = firstSpecToken; kind < static_cast<TokenKind>(language_.tokens.size()); ++kind) {
            const std::array tokens{Lexeme{{}, 0, kind}, Lexeme{}};
            if (evaluator.input.parseAll(nonterminal, TokenWindow(tokens), false) || evaluator.input.failure.at > 0)
                phrase.starters.push_back(kind);
        }
        if (phrase.starters.size() >= minStarters) phrases_.push_back(std::move(phrase));
    }
    std::ranges::stable_sort(phrases_, std::greater{}, [](const Phrase& phrase) { return phrase.starters.size(); });
}

std::string SyntaxWording::message(const SyntaxError& error) const {
    const std::string found = describe(error.found);
    if (error.found.kind == invalidToken) {
        if (error.found.fault != Fault::none) return agrt::describe(error.found.fault, source_.text(error.found.span));
        const auto& comments = language_.lexicon->comments;
        const bool isComment = std::ranges::count(comments, source_.text(error.found.span), &NestedComment::opener) > 0;
        return isComment ? "this comment is never closed" : found + " is not a token of this language";
    }
    if (error.failure.cause == Failure::Cause::chainedOperator)
        return found + " cannot be chained with the operator before it";
    if (error.failure.cause == Failure::Cause::ambiguous)
        return "the grammar allows two readings of what comes before " + found;

    const auto words = expected(error);
    if (words.empty()) return "did not expect " + found;
    std::string text = "expected ";
    for (std::size_t i = 0; i < words.size(); ++i)
        text.append(i == 0 ? "" : i + 1 < words.size() ? ", " : " or ").append(words[i]);
    return text + ", found " + found;
}

std::vector<std::string_view> SyntaxWording::expected(const SyntaxError& error) const {
    std::vector<std::string_view> needed;
    bool isDescribed = false;
    for (const Expectation each : error.failure.expectations()) {
        const std::string_view word = each.text != nullptr ? each.text : wordFor(each.cheapest, error.acceptable);
        if (!contains(needed, word)) needed.push_back(word);
        isDescribed |= each.text != nullptr;
    }
    if (isDescribed && needed.size() == 1) return needed;
    if (auto all = summarise(error.acceptable); !all.empty() && all.size() <= maxListed) return all;
    const std::string_view guess = wordFor(error.guess, error.acceptable);
    if (!isDescribed && error.guess != endOfFile && !contains(needed, guess)) needed.insert(needed.begin(), guess);
    return needed;
}

std::vector<std::string_view> SyntaxWording::summarise(const std::vector<TokenKind>& kinds) const {
    std::vector<std::string_view> words;
    std::vector<TokenKind> left = kinds;
    for (const Phrase& phrase : phrases_) {
        const auto starts = [&](TokenKind kind) { return contains(phrase.starters, kind); };
        if (std::ranges::count_if(kinds, starts) < std::ssize(phrase.starters)) continue;
        if (std::erase_if(left, starts) > 0) words.push_back(phrase.description);
    }
    for (const TokenKind kind : left)
        if (const std::string_view word = wordFor(kind, kinds); !contains(words, word)) words.push_back(word);
    return words;
}

/// Where a name will do, a soft keyword is just "a name".
std::string_view SyntaxWording::wordFor(TokenKind kind, const std::vector<TokenKind>& acceptable) const {
    const TokenKind general = language_.lexicon->traitsOf(kind).standsFor;
    return language_.tokens[general != endOfFile && contains(acceptable, general) ? general : kind].description;
}

std::string SyntaxWording::describe(const Lexeme& token) const {
    const std::string_view text = source_.text(token.span);
    if (!text.empty() && text.size() <= builtin::longestQuote && !contains(text, '\n'))
        return "'" + std::string(text) + "'";
    if (text.empty() && token.kind != endOfFile && token.kind == language_.lexicon->lines.end)
        return "the end of the line";
    return token.kind == invalidToken ? "this" : std::string(language_.tokens[token.kind].description);
}

} // namespace agrt
