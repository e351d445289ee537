#pragma once

// Look-ahead that tells a keyword from a name, and one use of a mark from another. Each guard is asked at the
// terminal that it guards.

#include "ag/parse/reader.hpp"

namespace ag::parse::guard {

bool beforeName(const Reader& reader);
bool beforeParenthesis(const Reader& reader);
bool beforeEquals(const Reader& reader);
bool beforeColon(const Reader& reader);

/// A word that is not the start of an equation's target.
bool startsStatement(const Reader& reader);
/// The same for a keyword that no parenthesis follows, so that a rule may have its name.
bool startsBareStatement(const Reader& reader);
bool startsLet(const Reader& reader);
bool startsMatch(const Reader& reader);
bool startsEntries(const Reader& reader);
bool startsFold(const Reader& reader);
bool startsReport(const Reader& reader);
bool startsScopeValue(const Reader& reader);
/// A code is a word that a message follows.
bool isCode(const Reader& reader);
/// The `?` of `vars[id]?`, as against that of `flags[0] ? a : b`.
bool silencesLookUp(const Reader& reader);

bool isLiteral(const Reader& reader);
bool isAndOr(const Reader& reader);
/// A `not` that an operand follows, so that it cannot be a name.
bool isNegation(const Reader& reader);

bool startsDeclaration(const Reader& reader);
bool refinesFunction(const Reader& reader);
/// A word in an alternative that is neither `prec`, `avoid`, `greedy` nor the start of the next nonterminal.
bool isSymbol(const Reader& reader);

/// A word after `error` or `warning` in a test.
bool isExpectedCode(const Reader& reader);

} // namespace ag::parse::guard
