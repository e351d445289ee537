#pragma once

// The spec's own text as HTML, with the signs and subscripts of a textbook.

#include "ag/parse/syntax.hpp"

#include <set>

namespace ag::doc {

/// The names that stand out in a formula.
struct Vocabulary {
    std::set<std::string, std::less<>> types;
    std::set<std::string, std::less<>> functions; ///< Each links to its definition.
    std::set<std::string, std::less<>> symbols;   ///< Of the alternative at hand.
};

/// An expression or statement. A report in it is just the word "error", since the examples show its message.
std::string formula(const syntax::Phrase& phrase, const Vocabulary& vocabulary);

enum class Labels : bool { leftOut, shown };
/// A right side: as grammar, or with the names that its rules use.
std::string rightSide(const std::vector<syntax::Symbol>& symbols, Labels labels);

/// "E1" in italics, with its number lowered.
std::string symbolName(std::string_view name);
std::string literal(std::string_view text);
/// A comment, in which backticks mark code.
std::string prose(std::string_view comment);

} // namespace ag::doc
