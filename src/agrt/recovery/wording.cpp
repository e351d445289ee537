#include <agrt/recovery/wording.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/recovery/layout_faults.hpp>

namespace agrt {

namespace {

/// With more to choose from, most are operators, and it is clearer to name what the parser was waiting for and count
/// the rest.
constexpr std::size_t maxListed = 6;

bool contains(const auto& range, const auto& value) { return std::ranges::find(range, value) != range.end(); }

} // namespace

SyntaxWording::SyntaxWording(Check& check) : language_(check.language), source_(*check.source) {
    for (int nonterminal = 0; nonterminal < std::ssize(language_.nonterminals); ++nonterminal) {
        Phrase phrase{nonterminal, language_.nonterminals[nonterminal].description, {}};
        if (phrase.description.empty()) continue;
        for (TokenKind kind = firstSpecToken; kind < static_cast<TokenKind>(language_.tokens.size()); ++kind) {
            const std::array tokens{Lexeme{{}, 0, kind}, Lexeme{}};
            if (check.input.parseAll(nonterminal, TokenWindow(tokens), false) || check.input.failure.at > 0)
                phrase.starters.push_back(kind);
        }
        // With one way to start, the token says more.
        if (phrase.starters.size() > 1) phrases_.push_back(std::move(phrase));
    }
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

std::vector<std::string> SyntaxWording::expected(const SyntaxError& error) const {
    std::vector<std::string> words;
    std::vector<TokenKind> left = error.acceptable.tokens;
    const auto descriptionOf = [&](TokenKind kind) { return wordFor(kind, error.acceptable.tokens); };
    for (const Phrase* phrase : phrasesAt(error))
        if (std::erase_if(left, [&](TokenKind kind) { return contains(phrase->starters, kind); }) > 0 &&
            !contains(words, phrase->description))
            words.emplace_back(phrase->description);

    std::vector<std::string_view> others;
    for (const TokenKind kind : left)
        if (!contains(words, descriptionOf(kind)) && !contains(others, descriptionOf(kind)))
            others.push_back(descriptionOf(kind));
    std::size_t shown = others.size();
    if (words.size() + shown > maxListed) {
        std::vector<std::string_view> awaited;
        if (error.guess != endOfFile) awaited.push_back(descriptionOf(error.guess));
        bool isOpenChoice = words.empty();
        for (const Expectation each : error.failure.expectations()) {
            if (each.text != nullptr) continue;
            awaited.push_back(descriptionOf(each.cheapest));
            isOpenChoice &= each.cheapest == endOfFile;
        }
        const auto rest = std::ranges::stable_partition(others, [&](auto word) { return contains(awaited, word); });
        shown = std::max(others.size() - rest.size(), isOpenChoice ? maxListed - 1 : 0);
        if (shown + 1 == others.size()) ++shown;
    }
    words.insert(words.end(), others.begin(), others.begin() + static_cast<std::ptrdiff_t>(shown));
    if (shown < others.size()) words.push_back("one of " + std::to_string(others.size() - shown) + " other tokens");
    return words;
}

/// Those with the most starters come first, and then the outer ones.
std::vector<const SyntaxWording::Phrase*> SyntaxWording::phrasesAt(const SyntaxError& error) const {
    std::vector<const Phrase*> found;
    const auto add = [&](const auto& isThere) {
        for (const Phrase& phrase : phrases_)
            if (isThere(phrase) && !contains(found, &phrase)) found.push_back(&phrase);
    };
    for (const int routine : error.acceptable.routines)
        add([&](const Phrase& phrase) { return phrase.nonterminal == routine; });
    // A copy of a routine is known only by what its first choice expects.
    for (const Expectation each : error.failure.expectations())
        add([&](const Phrase& phrase) { return each.text != nullptr && phrase.description == each.text; });
    std::ranges::stable_sort(found, std::greater{}, [](const Phrase* phrase) { return phrase->starters.size(); });
    return found;
}

/// Where a name will do, a soft keyword is just "a name".
std::string_view SyntaxWording::wordFor(TokenKind kind, const std::vector<TokenKind>& acceptable) const {
    const TokenKind general = language_.lexicon->traitsOf(kind).standsFor;
    return language_.tokens[general != endOfFile && contains(acceptable, general) ? general : kind].description;
}

std::string SyntaxWording::describe(const Lexeme& token) const {
    const std::string_view text = source_.text(token.span);
    if (isQuotable(text)) return "'" + std::string(text) + "'";
    if (text.empty() && token.kind != endOfFile && token.kind == language_.lexicon->lines.end)
        return "the end of the line";
    return token.kind == invalidToken ? "this" : std::string(language_.tokens[token.kind].description);
}

} // namespace agrt
