#include "ag/parse/recovery.hpp"

namespace ag::parse {
namespace {

/// Walks over a unit from its start, counting brackets, and looks for its end by punctuation and by layout.
class Skipper {
public:
    Skipper(std::string_view text, Unit unit, std::uint32_t begin)
        : text_(text), unit_(unit), first_(scan(text, begin)), indent_(column(first_)), end_(begin) {}

    Resumption skipPast(std::uint32_t failure) {
        for (auto next = first_; next.kind != Lexeme::Kind::end; next = scan(text_, end_)) {
            const bool beyond = next.span.begin >= failure;
            if (beyond && endsBefore(next)) return {end_, false};
            step(next);
            if (beyond && endsWith(next)) return {end_, true};
        }
        return {static_cast<std::uint32_t>(text_.size()), false};
    }

private:
    [[nodiscard]] std::uint32_t column(const Lexeme& lexeme) const {
        return lexeme.span.begin - startOfLine(text_, lexeme.span.begin);
    }

    [[nodiscard]] bool endsBefore(const Lexeme& next) const {
        const bool leads = startsLine(text_, next.span.begin);
        if (unit_ == Unit::declaration && next.span == first_.span) return false;
        if (leads && next.isWord() && column(next) == 0 && unit_ != Unit::statement && braces_ == 0) return true;
        if (leads && column(next) == 0 && startsNonterminal(text_, next)) return true;
        if (unit_ == Unit::declaration) return false;
        if (leads && next.is("|") && parentheses_ == 0) return true;
        if (unit_ == Unit::alternative)
            return braces_ == 0 && (next.is(";") || (next.is("|") && (leads || parentheses_ == 0)));
        return braces_ == 0 && (next.is("}") || (leads && startsAnotherStatement(next)));
    }

    [[nodiscard]] bool startsAnotherStatement(const Lexeme& next) const {
        return next.isWord() && next.span != first_.span && column(next) <= indent_ && !next.is("else at note in");
    }

    [[nodiscard]] bool endsWith(const Lexeme& last) const {
        if (braces_ > 0 || unit_ == Unit::alternative) return false;
        return last.is(";") || (last.is("}") && first_.is("if for tests") && !scan(text_, end_).is("else"));
    }

    void step(const Lexeme& next) {
        end_ = next.span.end;
        if (next.is("{")) ++braces_;
        if (next.is("}") && braces_ > 0) --braces_;
        if (next.is("(")) ++parentheses_;
        if (next.is(")") && parentheses_ > 0) --parentheses_;
        // A string within an interpolation reads as a gap between two strings, which does no harm.
        if (next.is("\"")) end_ = endOfPlainString(text_, next.span.begin).value_or(text_.size());
        if (next.is("/") && (previous_.is("=") || first_.is("skip") || previous_.is("skip region joining")))
            end_ = endOfPattern(text_, next.span.begin).value_or(endOfLine());
        previous_ = next;
    }

    [[nodiscard]] std::size_t endOfLine() const { return std::min(text_.find('\n', end_), text_.size()); }

    std::string_view text_;
    Unit unit_;
    Lexeme first_;
    Lexeme previous_;
    std::uint32_t indent_;
    std::uint32_t end_;
    int braces_ = 0;
    int parentheses_ = 0;
};

} // namespace

Resumption findResumption(std::string_view text, Unit unit, std::uint32_t begin, std::uint32_t failure) {
    return Skipper(text, unit, begin).skipPast(failure);
}

} // namespace ag::parse
