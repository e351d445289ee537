#include "ag/doc/notation.hpp"

#include "ag/html/page.hpp"
#include "ag/model/wording.hpp"
#include "ag/parse/lexeme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ag::doc {
namespace {

using html::element;
using html::escape;

/// A longer sign comes before any that it starts with.
constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signs{
    {{"&&", "∧"}, {"||", "∨"}, {"==", "="}, {"!=", "≠"}, {"<=", "≤"}, {">=", "≥"}, {"=>", "⇒"}, {"!", "¬"}}};

std::string formulaWord(std::string_view word, const Vocabulary& vocabulary, char before, char after) {
    if (before == '.') return std::string(word);
    if (vocabulary.symbols.contains(word)) return symbolName(word);
    if (after == '(' && vocabulary.functions.contains(word)) return fmt::format(R"(<a href="#fn-{0}">{0}</a>)", word);
    return vocabulary.types.contains(word) ? element("span", "type", word) : std::string(word);
}

/// Each piece of the text in turn: a string, a comment, a word, a sign or a run of other characters.
std::string formulaText(std::string_view text, const Vocabulary& vocabulary) {
    std::string markup;
    for (char before = ' '; !text.empty();) {
        std::size_t size = std::ranges::find_if_not(text, parse::isWordCharacter) - text.begin();
        const auto* const sign =
            std::ranges::find_if(signs, [&](const auto& each) { return text.starts_with(each.first); });
        if (size > 0) {
            markup += formulaWord(text.substr(0, size), vocabulary, before, size < text.size() ? text[size] : ' ');
        } else if (text.starts_with("//") || text.starts_with("/*")) {
            const std::string_view closer = text[1] == '/' ? "\n" : "*/";
            size = std::min(text.find(closer, 2), text.size() - closer.size()) + closer.size();
        } else if (sign != signs.end()) {
            size = sign->first.size();
            markup += sign->second == "¬" ? "¬" : fmt::format(" {} ", sign->second);
        } else {
            size = text[0] == '"' ? parse::endOfPlainString(text, 0).value_or(text.size()) : 1;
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

std::string symbolMarkup(const syntax::Symbol& symbol, Labels labels, bool isOperand);

std::string joinSymbols(const std::vector<syntax::Symbol>& symbols, Labels labels, std::string_view between) {
    std::vector<std::string> parts;
    for (const syntax::Symbol& each : symbols) parts.push_back(symbolMarkup(each, labels, false));
    return fmt::format("{}", fmt::join(parts, between));
}

std::string symbolMarkup(const syntax::Symbol& symbol, Labels labels, bool isOperand) {
    using Form = syntax::Symbol::Form;
    const auto part = [&](std::size_t index) { return symbolMarkup(symbol.parts[index], labels, true); };
    const auto group = [&](const std::string& inner) { return meta("(") + inner + meta(")"); };
    if (!symbol.label.text.empty()) {
        syntax::Symbol bare = symbol;
        bare.label = {};
        const bool shown = labels == Labels::shown;
        return (shown ? symbolName(symbol.label.text) + meta("=") : "") + symbolMarkup(bare, labels, true);
    }
    switch (symbol.form) {
    case Form::name: return symbolName(symbol.word.text);
    case Form::literal: return literal(symbol.word.text);
    case Form::choice: return group(joinSymbols(symbol.parts, labels, meta(" | ")));
    case Form::optional: return part(0) + element("sup", "meta", "?");
    case Form::star: return part(0) + element("sup", "meta", "∗");
    case Form::plus: return part(0) + element("sup", "meta", "+");
    case Form::separated: {
        const std::string list = fmt::format("{0} {1} {2}", part(0), part(1), meta("…"));
        return isOperand ? group(list) : list;
    }
    case Form::sequence: break;
    }
    if (symbol.parts.size() == 1) return symbolMarkup(symbol.parts[0], labels, isOperand);
    const std::string sequence = joinSymbols(symbol.parts, labels, " ");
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

std::string rightSide(const std::vector<syntax::Symbol>& symbols, Labels labels) {
    return symbols.empty() ? meta("ε") : joinSymbols(symbols, labels, " ");
}

std::string symbolName(std::string_view name) {
    const std::size_t stem = stemOf(name).size();
    return element("i", "", name.substr(0, stem)) + (stem < name.size() ? element("sub", "", name.substr(stem)) : "");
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
