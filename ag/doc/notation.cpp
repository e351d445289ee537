#include "ag/doc/notation.hpp"

#include "ag/html/page.hpp"
#include "ag/model/wording.hpp"
#include "ag/parse/lexeme.hpp"

#include <agrt/text/utf8.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace ag::doc {
namespace {

using html::element;
using html::escape;

/// A longer sign comes before any that it starts with.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> signs{{{"&&", "∧"},
                                                                               {"||", "∨"},
                                                                               {"==", "="},
                                                                               {"!=", "≠"},
                                                                               {"<=", "≤"},
                                                                               {">=", "≥"},
                                                                               {"=>", "⇒"},
                                                                               {"!", "¬"},
                                                                               {"+=", "+="},
                                                                               {"=", "≔"}}};

bool isComment(std::string_view text) { return text.starts_with("//") || text.starts_with("/*"); }

/// Of the word, comment, string or other character that the text starts with.
std::size_t sizeOfPiece(std::string_view text) {
    if (parse::isWordCharacter(text[0])) return std::ranges::find_if_not(text, parse::isWordCharacter) - text.begin();
    if (isComment(text)) {
        const std::string_view closer = text[1] == '/' ? "\n" : "*/";
        return std::min(text.find(closer, 2), text.size() - closer.size()) + closer.size();
    }
    return text[0] == '"' ? parse::endOfPlainString(text, 0).value_or(text.size()) : agrt::firstCharacter(text).size;
}

std::string functionLink(std::string_view name) { return fmt::format(R"(<a href="#fn-{0}">{0}</a>)", name); }

std::string formulaWord(std::string_view word, const Vocabulary& vocabulary, char before, char after) {
    if (before == '.') return std::string(word);
    if (vocabulary.symbols.contains(word)) return symbolName(word);
    if (after == '(' && vocabulary.functions.contains(word)) return functionLink(word);
    return vocabulary.types.contains(word) ? element("span", "type", word) : std::string(word);
}

std::string formulaText(std::string_view text, const Vocabulary& vocabulary) {
    std::string markup;
    for (char before = ' '; !text.empty();) {
        std::size_t size = sizeOfPiece(text);
        const auto* const sign =
            std::ranges::find_if(signs, [&](const auto& each) { return text.starts_with(each.first); });
        if (parse::isWordCharacter(text[0])) {
            markup += formulaWord(text.substr(0, size), vocabulary, before, size < text.size() ? text[size] : ' ');
        } else if (sign != signs.end()) {
            size = sign->first.size();
            markup += sign->second == "¬" ? "¬" : fmt::format(" {} ", sign->second);
        } else if (!isComment(text)) {
            markup += escape(text.substr(0, size));
        }
        before = text[size - 1];
        text.remove_prefix(size);
    }
    return markup;
}

void findReports(const syntax::Phrase& phrase, std::vector<const syntax::Phrase*>& reports) {
    if (phrase.form == syntax::Phrase::Form::error || phrase.form == syntax::Phrase::Form::warning)
        return reports.push_back(&phrase);
    for (const syntax::Phrase& operand : phrase.operands) findReports(operand, reports);
}

std::string meta(std::string_view sign) { return element("span", "meta", sign); }

struct Style {
    Labels labels;
    const Vocabulary& vocabulary;
};

std::string symbolMarkup(const syntax::Symbol& symbol, Style style, bool isOperand);

std::string joinSymbols(const std::vector<syntax::Symbol>& symbols, Style style, std::string_view between) {
    std::vector<std::string> parts;
    for (const syntax::Symbol& each : symbols) parts.push_back(symbolMarkup(each, style, false));
    return fmt::format("{}", fmt::join(parts, between));
}

std::string symbolMarkup(const syntax::Symbol& symbol, Style style, bool isOperand) {
    using Form = syntax::Symbol::Form;
    const auto part = [&](std::size_t index) { return symbolMarkup(symbol.parts[index], style, true); };
    const auto group = [&](const std::string& inner) { return meta("(") + inner + meta(")"); };
    if (!symbol.label.text.empty()) {
        syntax::Symbol bare = symbol;
        bare.label = {};
        const bool shown = style.labels == Labels::shown;
        return (shown ? symbolName(symbol.label.text) + meta("≔") : "") + symbolMarkup(bare, style, true);
    }
    switch (symbol.form) {
    case Form::name: return linkedSymbol(symbol.word.text, style.vocabulary);
    case Form::literal: return literal(symbol.word.text);
    case Form::choice: return group(joinSymbols(symbol.parts, style, meta(" | ")));
    case Form::optional: return part(0) + element("sup", "meta", "?");
    case Form::star: return part(0) + element("sup", "meta", "∗");
    case Form::plus: return part(0) + element("sup", "meta", "+");
    case Form::separated: {
        const std::string list = fmt::format("{0} {1} {2}", part(0), part(1), meta("…"));
        return isOperand ? group(list) : list;
    }
    case Form::sequence: break;
    }
    if (symbol.parts.size() == 1) return symbolMarkup(symbol.parts[0], style, isOperand);
    const std::string sequence = joinSymbols(symbol.parts, style, " ");
    return isOperand ? group(sequence) : sequence;
}

} // namespace

std::string formula(const syntax::Phrase& phrase, const Vocabulary& vocabulary) {
    std::vector<const syntax::Phrase*> reports;
    findReports(phrase, reports);
    std::ranges::sort(reports, {}, [](const syntax::Phrase* report) { return report->where.span.begin; });
    const auto& [source, span] = phrase.where;
    std::string markup;
    std::uint32_t next = span.begin;
    for (const syntax::Phrase* report : reports) {
        markup += formulaText(source->text({next, std::max(next, report->where.span.begin)}), vocabulary);
        markup += element("span", "error", report->form == syntax::Phrase::Form::error ? "error" : "warning");
        next = std::min(report->where.span.end, span.end);
    }
    markup = oneLine(markup + formulaText(source->text({next, span.end}), vocabulary));
    if (phrase.where.text().ends_with(';') && markup.ends_with(';')) markup.pop_back();
    return markup;
}

std::string linkedCode(std::string_view text, const Vocabulary& vocabulary) {
    std::string markup;
    for (int strings = 0, holes = 0; !text.empty();) {
        // A string may call functions between its braces, and hold other strings there.
        const bool inString = strings > holes;
        const std::size_t size = inString || text[0] == '"' ? agrt::firstCharacter(text).size : sizeOfPiece(text);
        const bool isEscape = inString && size < text.size() && text[0] == '\\';
        const std::string_view piece = text.substr(0, isEscape ? 2 : size);
        text.remove_prefix(piece.size());
        if (piece == "\"") strings += inString ? -1 : 1;
        if (piece == "{" && inString) ++holes;
        if (piece == "}" && !inString && holes > 0) --holes;
        const bool isCall = !inString && text.starts_with('(') && vocabulary.functions.contains(piece);
        markup += isCall ? functionLink(piece) : escape(piece);
    }
    return markup;
}

std::string rightSide(const std::vector<syntax::Symbol>& symbols, Labels labels, const Vocabulary& vocabulary) {
    return symbols.empty() ? meta("ε") : joinSymbols(symbols, {labels, vocabulary}, " ");
}

std::string symbolName(std::string_view name) {
    const std::size_t stem = stemOf(name).size();
    return element("i", "", name.substr(0, stem)) + (stem < name.size() ? element("sub", "", name.substr(stem)) : "");
}

std::string linkedSymbol(std::string_view name, const Vocabulary& vocabulary) {
    const std::string_view nonterminal = vocabulary.nonterminals.contains(name) ? name : stemOf(name);
    if (!vocabulary.nonterminals.contains(nonterminal)) return symbolName(name);
    return fmt::format(R"(<a href="#rules-{}">{}</a>)", nonterminal, symbolName(name));
}

std::string anchorOf(const syntax::Nonterminal& nonterminal, const syntax::Alternative& alternative) {
    const std::string& label = alternative.label.text;
    return fmt::format("rules-{}-{}", nonterminal.name.text,
                       label.empty() ? std::to_string(&alternative - nonterminal.alternatives.data() + 1) : label);
}

std::string literal(std::string_view text) { return element("code", "literal", escape(text)); }

std::string prose(std::string_view comment) {
    std::string markup;
    for (std::size_t open = 0; (open = comment.find('`')) != std::string_view::npos;) {
        const std::size_t close = comment.find('`', open + 1);
        if (close == std::string_view::npos) break;
        markup +=
            escape(comment.substr(0, open)) + element("code", "", escape(comment.substr(open + 1, close - open - 1)));
        comment.remove_prefix(close + 1);
    }
    return markup + escape(comment);
}

} // namespace ag::doc
