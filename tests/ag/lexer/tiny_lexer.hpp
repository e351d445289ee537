#pragma once

#include "ag/lexer/lexer.hpp"

#include <agrt/lex/token_window.hpp>

namespace ag::test {

/// A lexer built from words: `id=/[a-z]+/` is a token and `skip=/ /` a skip, `nested=(*,*)` is a comment, and any other
/// word is a literal. The token called `id` is a name.
class TinyLexer {
public:
    explicit TinyLexer(const std::vector<std::string>& words) : source_("t.ag", join(words)) {
        spec.tokens = {{Token::Form::special, "end", "", ""}, {Token::Form::special, "invalid", "", ""}};
        std::uint32_t begin = 0;
        for (const std::string& word : words) {
            add(word, begin);
            begin += word.size() + 1;
        }
        automaton = buildLexer(spec, diagnostics);
    }
    TinyLexer(const TinyLexer&) = delete;

    std::vector<agrt::Lexeme> scan(std::string_view text, agrt::NameTable& names) const {
        return agrt::scanAll(lexer::LexiconView(automaton).lexicon(), text, names);
    }

    /// As in "id(x) + num(1)".
    [[nodiscard]] std::string tokens(std::string_view text) const {
        if (!diagnostics.empty()) return errors();
        agrt::NameTable names;
        std::string result;
        for (const agrt::Lexeme& lexeme : scan(text, names)) {
            if (lexeme.kind == agrt::endOfFile) break;
            const Token& token = spec.tokens[lexeme.kind];
            result += (result.empty() ? "" : " ") + token.name;
            if (token.form != Token::Form::literal)
                result += "(" + std::string(text.substr(lexeme.span.begin, lexeme.span.size())) + ")";
        }
        return result;
    }

    /// Each message and note after the text that it marks.
    [[nodiscard]] std::string errors() const {
        std::string result;
        const auto marked = [](Location where) { return "<" + std::string(where.text()) + "> "; };
        for (const agrt::Diagnostic& error : diagnostics) {
            result += (result.empty() ? "" : "\n") + marked(error.where) + error.message + " [" + error.code + "]";
            for (const agrt::Note& note : error.notes) result += "\n" + marked(note.where) + note.message;
        }
        return result;
    }

    Spec spec;
    agrt::Diagnostics diagnostics;
    lexer::Automaton automaton;

private:
    static std::string join(const std::vector<std::string>& words) {
        std::string text;
        for (const std::string& word : words) text += word + " ";
        return text;
    }

    void add(const std::string& word, std::uint32_t begin) {
        const auto locate = [&](std::size_t offset, std::size_t size) {
            const auto first = static_cast<std::uint32_t>(begin + offset);
            return Location{&source_, {first, static_cast<std::uint32_t>(first + size)}};
        };
        const Location whole = locate(0, word.size());
        if (word.starts_with("nested=")) {
            const std::size_t opener = word.find('=') + 1;
            const std::size_t comma = word.find(',');
            spec.skips.push_back({word.substr(opener, comma - opener), word.substr(comma + 1), whole});
        } else if (const std::size_t equals = word.find("=/"); equals != std::string::npos) {
            const std::string name = word.substr(0, equals);
            const Location where = locate(equals + 2, word.size() - equals - 3);
            const std::string pattern(where.text());
            if (name == "skip")
                spec.skips.push_back({pattern, "", where});
            else
                spec.tokens.push_back({Token::Form::pattern, name, pattern, "", name == "id", 0, where});
        } else {
            spec.tokens.push_back({Token::Form::literal, word, "", "", false, 0, whole});
        }
    }

    agrt::Source source_;
};

} // namespace ag::test
