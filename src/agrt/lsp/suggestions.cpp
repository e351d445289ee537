#include <agrt/lsp/suggestions.hpp>

#include <agrt/lex/token_window.hpp>
#include <agrt/lsp/summary.hpp>

#include <cctype>
#include <map>

namespace agrt::lsp {

namespace {

/// The name or keyword that is being typed, or else an empty span at the cursor.
Span wordAt(const std::vector<Lexeme>& tokens, std::string_view text, std::uint32_t offset) {
    for (const Lexeme& token : tokens)
        if (token.span.begin <= offset && offset <= token.span.end && token.span.size() != 0 &&
            (token.name != 0 || std::isalpha(static_cast<unsigned char>(text[token.span.begin])) != 0))
            return token.span;
    return {offset, offset};
}

/// A spelling for each kind of token that is a name: an unlikely one if possible, or else one from the program.
std::map<TokenKind, std::string> standIns(const Language& language, const std::vector<Lexeme>& tokens,
                                          NameTable& names) {
    std::map<TokenKind, std::string> spellings;
    for (const std::string_view guess : {"zqz", "Zqz", "ZQZ"})
        if (const auto scanned = scanAll(*language.lexicon, guess, names);
            scanned[0].span.size() == guess.size() && scanned[0].name != 0)
            spellings.try_emplace(scanned[0].kind, guess);
    for (const Lexeme& token : tokens)
        if (token.name != 0 && language.lexicon->traitsOf(token.kind).standsFor == endOfFile)
            spellings.try_emplace(token.kind, names.text(token.name));
    return spellings;
}

} // namespace

bool hasLiteral(const Language& language, std::string_view text) {
    return std::ranges::any_of(language.tokens,
                               [&](const TokenInfo& token) { return token.isLiteral && token.name == text; });
}

std::vector<Suggestion> suggestNames(const Language& language, Program& program, const Source& source,
                                     std::uint32_t offset) {
    const std::string_view text = source.text();
    NameTable names;
    const std::vector<Lexeme> tokens = scanAll(*language.lexicon, text, names);
    const Span word = wordAt(tokens, text, offset);

    std::map<std::string, std::string> details;
    const auto tryWith = [&](const std::string& phrase) {
        const std::string changed =
            std::string(text.substr(0, word.begin)) + phrase + std::string(text.substr(word.end));
        const Result result = program.check(Source(source.name(), changed), true, word.begin);
        const std::uint32_t own = result.offsetOf(result.source().name()) + word.begin;
        for (const Symbol& choice : result.tree().choices())
            if (!choice.declaration() || choice.declaration()->begin != own)
                details.try_emplace(std::string(choice.name()), summaryOf(choice));
    };
    for (const auto& [kind, name] : standIns(language, tokens, names)) {
        tryWith(name);
        // A name that is called is often looked up among other names.
        const bool mayFindMore = details.empty() || language.namespaces.size() > 1;
        if (mayFindMore && hasLiteral(language, "(") && hasLiteral(language, ")")) tryWith(name + "()");
    }
    std::vector<Suggestion> suggestions;
    for (auto& [name, detail] : details) suggestions.push_back({name, std::move(detail)});
    return suggestions;
}

} // namespace agrt::lsp
