#pragma once

// The rules that one part of the grammar offers to the others.

#include "ag/parse/combinators.hpp"

namespace ag::parse {

using ExpressionRule = x3::rule<class ExpressionId, syntax::Phrase>;
using SortRule = x3::rule<class SortId, syntax::Sort>;
using InitialRule = x3::rule<class InitialId, syntax::Phrase>;
using PostfixRule = x3::rule<class PostfixId, syntax::Phrase>;
using ReportRule = x3::rule<class ReportId, syntax::Phrase>;
using ForClauseRule = x3::rule<class ForClauseId, syntax::Phrase>;
using BlockRule = x3::rule<class BlockId, syntax::Phrase>;
using NonterminalRule = x3::rule<class NonterminalId, syntax::Nonterminal>;
using PrecedenceSymbolRule = x3::rule<class PrecedenceSymbolId, syntax::Symbol>;
using TestItemRule = x3::rule<class TestItemId, syntax::TestItem>;
using TokenRule = x3::rule<class TokenId, syntax::Token>;
BOOST_SPIRIT_DECLARE(ExpressionRule, SortRule, InitialRule, PostfixRule, ReportRule, ForClauseRule, BlockRule,
                     NonterminalRule, PrecedenceSymbolRule, TestItemRule, TokenRule)

inline constexpr ExpressionRule expression = "expression";
inline constexpr SortRule sort = "sort";
/// `= VALUE` or `: SORT = VALUE`, after a name.
inline constexpr InitialRule initial = "initial value";
inline constexpr PostfixRule postfix = "postfix";
/// What follows `error`, `warn` or the `else` of a `require`.
inline constexpr ReportRule report = "report";
inline constexpr ForClauseRule forClause = "for clause";
inline constexpr BlockRule block = "block";
inline constexpr NonterminalRule nonterminal = "nonterminal";
inline constexpr PrecedenceSymbolRule precedenceSymbol = "precedence symbol";
inline constexpr TestItemRule testItem = "test";
inline constexpr TokenRule tokenDeclaration = "token declaration";

constexpr Terminal declarationKeyword(std::string_view spellings) {
    return token(spellings).when(guard::startsDeclaration);
}

// Shorthands for the rules that build phrases.

constexpr auto phrase(syntax::Phrase::Form form, const auto& subject) { return build<syntax::Phrase>(form, subject); }

inline constexpr auto word = set(&syntax::Phrase::word);
inline constexpr auto operand = add(&syntax::Phrase::operands);
inline constexpr auto absent = [](auto& context) { x3::_val(context).operands.emplace_back(); };
inline constexpr auto namePhrase = phrase(syntax::Phrase::Form::name, name[word]);

/// The operand after a keyword, or an absent one.
constexpr auto operandAfter(Terminal keyword, const auto& subject) {
    return keyword >> subject[operand] | x3::eps[absent];
}

/// Items between commas, perhaps with a comma at the end, and then the closing bracket.
constexpr auto listUntil(std::string_view closer, const auto& item) {
    return *(item >> (token(",") | before(closer))) >> token(closer);
}

} // namespace ag::parse
