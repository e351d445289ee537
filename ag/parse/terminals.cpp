#include "ag/parse/terminals.hpp"

#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

namespace ag::parse::read {
namespace {

Result missing(Reader& reader, std::string_view what) {
    if (!what.empty()) reader.expect(std::string(what));
    return std::nullopt;
}

Result ofKind(Reader& reader, Lexeme::Kind kind, std::string_view what) {
    return reader.peek().kind == kind ? reader.take(reader.peek().span) : missing(reader, what);
}

Span inside(Span quoted) { return {quoted.begin + 1, quoted.end - 1}; }

/// Replaces the escapes in a span. Besides `\n` and `\t`, they are those of `escapable`, which stand for themselves.
std::string decode(Reader& reader, Span span, std::string_view escapable) {
    std::string decoded;
    const auto text = reader.text();
    for (auto at = span.begin; at < span.end; ++at) {
        if (text[at] != '\\') {
            decoded += text[at];
        } else if (const char escaped = text[++at]; escaped == 'n' || escaped == 't') {
            decoded += escaped == 'n' ? '\n' : '\t';
        } else {
            if (escapable.find(escaped) == std::string_view::npos)
                reader.report({at - 1, at}, "unknown escape; write \\\\ for a backslash");
            decoded += escaped;
        }
    }
    return decoded;
}

constexpr std::string_view stringEscapes = "\"\\{}";

Result endless(Reader& reader, std::uint32_t quote) {
    reader.fail({quote, quote + 1}, "this string never ends");
    return std::nullopt;
}

} // namespace

Result unlisted(Reader& reader, std::string_view spellings) {
    return reader.peek().is(spellings) ? Result(reader.take(reader.peek().span)) : std::nullopt;
}

Result before(Reader& reader, std::string_view spellings) {
    if (reader.peek().is(spellings)) return syntax::Word{};
    for (auto next = scan(spellings, 0); next.kind != Lexeme::Kind::end; next = scan(spellings, next.span.end))
        reader.expect(fmt::format("'{}'", next.text));
    return std::nullopt;
}

Result spelling(Reader& reader, std::string_view spellings) {
    return before(reader, spellings) ? unlisted(reader, spellings) : std::nullopt;
}

Result beforeText(Reader& reader, std::string_view mark) {
    if (!before(reader, mark)) return std::nullopt;
    reader.moveToText(reader.peek().span.end);
    return syntax::Word{};
}

Result refusal(Reader& reader, std::string_view message) {
    reader.fail(reader.peek().span, std::string(message));
    return std::nullopt;
}

Result misspelling(Reader& reader, std::string_view keywords) {
    const auto word = reader.peek();
    if (!word.isWord()) return std::nullopt;
    agrt::Spelling spelling(word.text);
    for (auto next = scan(keywords, 0); next.isWord(); next = scan(keywords, next.span.end))
        spelling.consider(next.text);
    if (!spelling.best().empty())
        reader.fail(spelling.suggestIn(
            {reader.at(word.span), SpecCode("syntax"), fmt::format("expected a declaration, found '{}'", word.text)}));
    return std::nullopt;
}

Result name(Reader& reader, std::string_view what) { return ofKind(reader, Lexeme::Kind::word, what); }

Result number(Reader& reader, std::string_view what) { return ofKind(reader, Lexeme::Kind::number, what); }

Result literal(Reader& reader, std::string_view what) {
    if (const auto quote = reader.peek(); quote.is("\"")) {
        const auto end = endOfPlainString(reader.text(), quote.span.begin).value_or(quote.span.end);
        reader.fail({quote.span.begin, end}, "a literal token stands in single quotes, as in 'while'");
    }
    auto word = ofKind(reader, Lexeme::Kind::literal, what);
    if (!word) return word;
    word->text = decode(reader, inside(word->where.span), "'\\");
    if (word->text.empty()) reader.report(word->where.span, "a literal cannot be empty");
    return word;
}

Result pattern(Reader& reader, std::string_view what) {
    const auto slash = reader.peek();
    if (!slash.is("/")) return missing(reader, what);
    const auto end = endOfPattern(reader.text(), slash.span.begin);
    if (!end) {
        reader.fail(slash.span, "this pattern does not end on its line");
        return std::nullopt;
    }
    auto word = reader.take(inside({slash.span.begin, *end}));
    reader.moveTo(*end);
    return word;
}

Result program(Reader& reader, std::string_view what) {
    const auto fenced = reader.peek();
    if (fenced.kind != Lexeme::Kind::program) return missing(reader, what);
    const auto fence = static_cast<std::uint32_t>(std::min(fenced.text.find_first_not_of('`'), fenced.text.size() / 2));
    auto word = reader.take({fenced.span.begin + fence, fenced.span.end - fence});
    reader.moveTo(fenced.span.end);
    return word;
}

Result plainString(Reader& reader, std::string_view what) {
    const auto quote = reader.peek();
    if (!quote.is("\"")) return missing(reader, what);
    const auto end = endOfPlainString(reader.text(), quote.span.begin);
    if (!end) return endless(reader, quote.span.begin);
    auto word = reader.take({quote.span.begin, *end});
    word.text = decode(reader, inside(word.where.span), stringEscapes);
    return word;
}

Result stringPiece(Reader& reader, std::string_view /*what*/) {
    const auto text = reader.text();
    Span span{reader.offset(), reader.offset()};
    while (span.end < text.size() && text[span.end] != '"' && text[span.end] != '{')
        span.end += text[span.end] == '\\' ? 2 : 1;
    if (span.end >= text.size()) return endless(reader, static_cast<std::uint32_t>(text.rfind('"', span.begin - 1)));
    if (span.size() == 0) return std::nullopt;
    auto word = reader.take(span);
    word.text = decode(reader, span, stringEscapes);
    return word;
}

std::uint32_t endOfCode(std::string_view text, const Lexeme& word) {
    auto end = word.span.end;
    while (text.substr(end).starts_with('-')) {
        const auto next = scan(text, end + 1);
        if (next.span.begin != end + 1 || !(next.isWord() || next.kind == Lexeme::Kind::number)) break;
        end = next.span.end;
    }
    return end;
}

Result code(Reader& reader, std::string_view what) {
    const auto first = reader.peek();
    return first.isWord() ? reader.take({first.span.begin, endOfCode(reader.text(), first)}) : missing(reader, what);
}

} // namespace ag::parse::read
