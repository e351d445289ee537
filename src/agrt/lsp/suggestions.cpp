#include <agrt/lsp/suggestions.hpp>

#include <agrt/check/own_stack.hpp>
#include <agrt/driver/preparation.hpp>
#include <agrt/lsp/entries.hpp>
#include <agrt/lsp/words.hpp>
#include <agrt/recovery/recover.hpp>

#include <map>
#include <set>

namespace agrt::lsp {

namespace {

/// Names that no program is likely to declare, for the kinds of names that languages tell apart by their case.
constexpr std::array<std::string_view, 3> unlikelyNames{"zqz", "Zqz", "ZQZ"};

class Suggester {
public:
    Suggester(const Language& language, Program& program, const Source& source, std::uint32_t offset)
        : language_(language), program_(program), source_(source),
          tokens_(scanAll(*language.lexicon, source.text(), names_)), word_(wordAt(offset)) {}

    std::vector<Suggestion> run() {
        findAcceptable();
        for (const auto& [kind, name] : standIns())
            if (isAcceptable(kind) && !language_.namespaces.empty()) tryName(name);
        for (const auto& [kind, name] : classified_)
            if (found_.empty() && isAcceptable(kind)) tryClassified(name);
        std::vector<Suggestion> suggestions;
        for (auto& [name, suggestion] : found_) suggestions.push_back(std::move(suggestion));
        for (const std::string_view keyword : keywords())
            if (!found_.contains(std::string(keyword))) suggestions.push_back({std::string(keyword), "keyword"});
        return suggestions;
    }

private:
    /// The name or keyword that is being typed, or else an empty span at the cursor.
    [[nodiscard]] Span wordAt(std::uint32_t offset) const {
        for (const Lexeme& token : tokens_)
            if (token.span.covers({offset, offset}) && isWord(token, source_.text(token.span))) return token.span;
        return {offset, offset};
    }

    [[nodiscard]] bool isWord(const Lexeme& token, std::string_view text) const {
        if (language_.tokens[token.kind].isLiteral) return startsWord(text);
        // The text of a number or a string may be kept as that of a name is.
        return token.name != 0 && text.find_first_of("0123456789") != 0 && !text.ends_with('"') &&
               !(text.starts_with('\'') && text.ends_with('\''));
    }

    [[nodiscard]] Source withPhrase(const std::string& phrase) const {
        const Replacement replacement{{&source_, word_}, phrase};
        return {source_.name(), replaced(source_.text(), {&replacement, 1})};
    }

    [[nodiscard]] bool startsItsLine() const {
        const std::size_t before = source_.text().substr(0, word_.begin).find_last_not_of(" \t");
        return before == std::string_view::npos || source_.text()[before] == '\n';
    }

    /// Nothing in a comment or a string.
    void findAcceptable() {
        Run state = runFor(language_, withPhrase(std::string(unlikelyNames.front())), program_.options());
        state.hasMetCycle = language_.hasExactChecker; // Then no cycle in a prelude asks for a second try.
        runOnEnoughStack([&](StackGrant stack) {
            try {
                if (Preparation(state).prepare(stack.bytes, baseValueBytes) != nullptr) return;
                auto tokens = scanBroken(*language_.lexicon, state.source.text(), state.check->texts, state.start);
                acceptable_ = acceptableAt(*state.check, state.start, tokens, word_.begin);
                noteClassifiedNames(tokens);
            } catch (const StackExhausted&) {
                if (!stack.isLargest) throw;
            } catch (const LimitExceeded&) {
                // The diagnostics say so.
            }
        });
    }

    /// A name that is of a class, as that of a type may be, cannot be made up. The first is the likeliest to be in
    /// scope.
    void noteClassifiedNames(std::span<const Lexeme> tokens) {
        const auto classAfter = language_.classification.classAfter;
        for (const Lexeme& token : tokens)
            if (token.name != 0 && token.kind != language_.classification.plain && token.span.end <= word_.begin &&
                std::ranges::count(classAfter, token.kind) != 0)
                classified_.try_emplace(token.kind, source_.text(token.span));
    }

    [[nodiscard]] bool isAcceptable(TokenKind kind) const { return std::ranges::count(acceptable_, kind) != 0; }

    /// A soft keyword is acceptable wherever a name is. It is taken to be meant there only at the start of a line.
    [[nodiscard]] std::set<std::string_view> keywords() const {
        std::set<std::string_view> words;
        for (const TokenKind kind : acceptable_) {
            const TokenInfo& token = language_.tokens[kind];
            const TokenKind name = language_.lexicon->traitsOf(kind).standsFor;
            if (token.isLiteral && startsWord(token.name) &&
                (name == endOfFile || !isAcceptable(name) || startsItsLine()))
                words.insert(token.name);
        }
        return words;
    }

    /// The kind of name that the text is as a whole, or else endOfFile.
    TokenKind kindOfName(std::string_view text) {
        const Lexeme token = scanAll(*language_.lexicon, text, names_).front();
        return token.span.size() == text.size() && token.name != 0 ? token.kind : endOfFile;
    }

    /// A spelling for each kind of token that is a name: an unlikely one if possible, or else one from the program.
    std::map<TokenKind, std::string> standIns() {
        std::map<TokenKind, std::string> spellings;
        for (const std::string_view guess : unlikelyNames)
            if (const TokenKind kind = kindOfName(guess); kind != endOfFile) spellings.try_emplace(kind, guess);
        for (const Lexeme& token : tokens_)
            if (token.name != 0 && !language_.tokens[token.kind].isLiteral && !spellings.contains(token.kind) &&
                isWord(token, source_.text(token.span)))
                spellings.emplace(token.kind, source_.text(token.span));
        return spellings;
    }

    /// What follows a name often decides where it is looked up, and is yet to be typed.
    void tryName(const std::string& name) {
        tryPhrase(name);
        if (!found_.empty() && language_.namespaces.size() == 1) return;
        const auto next =
            std::ranges::lower_bound(tokens_, word_.end, {}, [](const Lexeme& each) { return each.span.begin; });
        // With the name on the next line it may have been read as a declaration, and then it was a type.
        if (startsItsLine() && next != tokens_.end() && next->name != 0)
            tryPhrase(name + (hasLiteral(language_, ":=") ? " := " : " = "));
        if (hasLiteral(language_, "(") && hasLiteral(language_, ")")) tryPhrase(name + "()");
    }

    /// Its look-up also finds the names that are not of its class.
    void tryClassified(const std::string& name) {
        tryPhrase(name);
        if (const auto own = found_.find(name); own != found_.end())
            std::erase_if(found_, [kind = own->second.kind](const auto& each) { return each.second.kind != kind; });
    }

    void tryPhrase(const std::string& phrase) {
        const Result result = program_.check(withPhrase(phrase), true, word_.begin);
        const std::uint32_t own = result.offsetOf(result.source().name()) + word_.begin;
        for (const Symbol& choice : result.tree().choices()) {
            const std::string name(choice.name());
            if (found_.contains(name) || (choice.declaration() && choice.declaration()->begin == own) ||
                choice.isHiddenFromChoices() || !canBeWritten(result, choice))
                continue;
            const Kind kind = kindOf(language_, choice);
            found_.emplace(name, Suggestion{name, kind, wordingOf(choice, kind)});
        }
    }

    /// Rules may make up names for their own use.
    bool canBeWritten(const Result& result, const Symbol& symbol) {
        const auto declared = symbol.declaration();
        return (declared && result.locate(*declared).text() == symbol.name() && !symbol.name().empty()) ||
               kindOfName(symbol.name()) != endOfFile;
    }

    const Language& language_;
    Program& program_;
    const Source& source_;
    NameTable names_;
    std::vector<Lexeme> tokens_;
    Span word_;
    std::vector<TokenKind> acceptable_;
    std::map<TokenKind, std::string> classified_;
    std::map<std::string, Suggestion> found_;
};

} // namespace

bool hasLiteral(const Language& language, std::string_view text) {
    return std::ranges::any_of(language.tokens,
                               [&](const TokenInfo& token) { return token.isLiteral && token.name == text; });
}

std::vector<Suggestion> suggest(const Language& language, Program& program, const Source& source,
                                std::uint32_t offset) {
    return Suggester(language, program, source, offset).run();
}

} // namespace agrt::lsp
