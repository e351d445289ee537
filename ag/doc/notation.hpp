#pragma once

// The spec's own text as HTML, with the signs and subscripts of a textbook.

#include "ag/parse/syntax.hpp"

#include <set>

namespace ag::doc {

/// The names that stand out in a formula.
struct Vocabulary {
    std::set<std::string, std::less<>> types;
    std::set<std::string, std::less<>> functions;    ///< Each links to its definition.
    std::set<std::string, std::less<>> nonterminals; ///< Each links to its rules.
    std::set<std::string, std::less<>> symbols;      ///< Of the alternative at hand.
};

/// An expression or statement. A report in it is just the word "error", since the examples show its message.
std::string formula(const syntax::Phrase& phrase, const Vocabulary& vocabulary);

/// The spec's text as it was written, with a link at each call.
std::string linkedCode(std::string_view text, const Vocabulary& vocabulary);

/// Between what is defined and its value, since "=" compares.
inline constexpr const char* definedAs = " ≔ ";

enum class Labels : bool { leftOut, shown };
/// A right side: as grammar, or with the names that its rules use.
std::string rightSide(const std::vector<syntax::Symbol>& symbols, Labels labels, const Vocabulary& vocabulary);

/// "E1" in italics, with its number lowered.
std::string symbolName(std::string_view name);
/// The same, as a link if it is a nonterminal.
std::string linkedSymbol(std::string_view name, const Vocabulary& vocabulary);
/// The id of an alternative's rules.
std::string anchorOf(const syntax::Nonterminal& nonterminal, const syntax::Alternative& alternative);
std::string literal(std::string_view text);
/// A comment, in which backticks mark code.
std::string prose(std::string_view comment);

} // namespace ag::doc
