#include "ag/parse/guards.hpp"

#include "ag/parse/terminals.hpp"

namespace ag::parse::guard {
namespace {

/// The words that can follow an expression.
constexpr std::string_view connectives = "is else in for if at note of after";

bool touch(const Lexeme& left, const Lexeme& right) { return left.span.end == right.span.begin; }

bool startsExpression(const Lexeme& lexeme) {
    return lexeme.isWord() || lexeme.kind == Lexeme::Kind::number || lexeme.is("\" ( [ ! - ~");
}

bool codeAt(const Reader& reader, const Lexeme& word) {
    return word.isWord() && scan(reader.text(), read::endOfCode(reader.text(), word)).is("\" (");
}

} // namespace

bool beforeName(const Reader& reader) { return reader.peek(1).isWord(); }
bool beforeParenthesis(const Reader& reader) { return reader.peek(1).is("("); }
bool beforeEquals(const Reader& reader) { return reader.peek(1).is("="); }

bool beforeColon(const Reader& reader) { return reader.peek(1).is(":"); }

bool startsStatement(const Reader& reader) { return !reader.peek(1).is(". ="); }
bool startsBareStatement(const Reader& reader) { return !reader.peek(1).is(". = ("); }

bool startsLet(const Reader& reader) {
    return beforeName(reader) && (!reader.peek(1).is(connectives) || reader.peek(2).is("="));
}

bool startsMatch(const Reader& reader) {
    const auto next = reader.peek(1);
    if (next.is(connectives)) return reader.peek(2).is("{ .");
    if (next.is("[")) return !touch(reader.peek(), next);
    if (next.is("-")) return touch(next, reader.peek(2)) && !touch(reader.peek(), next);
    return startsExpression(next);
}

bool startsFold(const Reader& reader) { return beforeName(reader) && reader.peek(2).is("= :"); }

bool startsEntries(const Reader& reader) { return beforeParenthesis(reader) && reader.peek(3).is("of"); }

bool startsReport(const Reader& reader) {
    const auto next = reader.peek(1);
    return next.is("\" (") || (next.isWord() && !next.is(connectives));
}

bool startsScopeValue(const Reader& reader) {
    return reader.peek(1).is("scope") && reader.peek(2).is("; of over onward extends reopens");
}

bool isCode(const Reader& reader) { return codeAt(reader, reader.peek()); }

bool silencesLookUp(const Reader& reader) {
    const auto mark = reader.peek();
    const auto next = reader.peek(1);
    // `for x in vars[id]? {`, but `xs[0] ? {a} : {}`.
    if (next.is("{")) return mark.span.begin == reader.offset();
    if (!startsExpression(next) || (next.is("fix") && reader.peek(2).is("\""))) return true;
    return mark.span.begin == reader.offset() && (next.is(connectives) || (next.is("[") && touch(mark, next)));
}

bool isLiteral(const Reader& reader) { return reader.peek().kind == Lexeme::Kind::literal; }

bool isAndOr(const Reader& reader) { return reader.peek().is("and or"); }

bool isNegation(const Reader& reader) {
    return reader.peek().is("not") && beforeName(reader) && !reader.peek(1).is(connectives);
}

bool startsDeclaration(const Reader& reader) { return !startsNonterminal(reader.text(), reader.peek()); }

bool refinesFunction(const Reader& reader) { return reader.peek(1).is("fn rule") && reader.peek(2).isWord(); }

bool isSymbol(const Reader& reader) {
    const auto word = reader.peek();
    const auto next = reader.peek(1);
    if (word.is("avoid")) return !next.is("{ | ; prec greedy");
    if (word.is("greedy")) return !next.is("{ | ; prec avoid");
    if (word.is("prec") && (next.isWord() || next.kind == Lexeme::Kind::literal))
        return !reader.peek(2).is("{ | ; avoid greedy");
    return startsDeclaration(reader);
}

bool isExpectedCode(const Reader& reader) {
    return !reader.peek().is("containing at note") && !(reader.peek().is("fixed") && reader.peek(1).is("by to"));
}

} // namespace ag::parse::guard
