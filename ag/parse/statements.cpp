// The grammar of statements.

#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Phrase;
using Form = Phrase::Form;

namespace {

constexpr Terminal keyword(std::string_view spelling) { return token(spelling).when(guard::startsStatement); }
constexpr Terminal bareKeyword(std::string_view spelling) { return token(spelling).when(guard::startsBareStatement); }

constexpr auto setBase = [](auto& context) { x3::_val(context).operands.front() = std::move(x3::_attr(context)); };

constexpr x3::rule<class IfElseId, Phrase> ifElse = "if";
constexpr x3::rule<class StatementId, Phrase> statement = "statement";

constexpr auto scopeAfter(Terminal opener) {
    return phrase(Form::scope, opener[absent] >> -token("onward")[word] >>
                                   -(token("over") >> namePhrase[operand] % token(",")) >>
                                   -(token("extends") >> expression[setBase]));
}

constexpr auto let =
    phrase(Form::let,
           bareKeyword("let") >> name[word] >>
               (unlisted("=").when(guard::startsScopeValue) >> scopeAfter(token("scope"))[operand] | initial[operand]));

constexpr auto require =
    phrase(Form::require, keyword("require") >> expression[operand] >> operandAfter(token("else"), report));

constexpr auto error = phrase(Form::error, keyword("error") >> report[become]);
constexpr auto warning =
    phrase(Form::warning, keyword("warn") >> report[become] >> x3::eps[set(&Phrase::form, Form::warning)]);

constexpr auto declare =
    phrase(Form::declare, bareKeyword("declare") >> namePhrase[operand] >> operandAfter(token("in"), namePhrase) >>
                              (token("hoisted")[word] >> x3::eps[absent] | operandAfter(token("from"), namePhrase)));

constexpr auto call =
    phrase(Form::call, name.when(guard::beforeParenthesis)[word] >> token("(") >> listUntil(")", expression[operand]));

constexpr auto equation =
    phrase(Form::equation, beforeAName >> postfix[operand] >>
                               (unlisted("+=")[set(&Phrase::form, Form::contribution)] |
                                -unlisted("after")[set(&Phrase::form, Form::afterEquation)] >> token("=")) >>
                               expression[operand]);

constexpr auto elseBranch = phrase(Form::block, block[become] | nested(ifElse)[operand]);
constexpr auto ifElse_def =
    phrase(Form::ifElse, keyword("if") >> expression[operand] >> block[operand] >>
                             operandAfter(unlisted("else").when(guard::startsStatement), elseBranch));

constexpr auto forEach =
    phrase(Form::forEach, before("for").when(guard::startsStatement) >> forClause[operand] >> block[operand]);

constexpr auto statement_def =
    called("a statement", anyOf(become, ifElse, forEach) | anyOf(become, let, require, error, warning, declare,
                                                                 scopeAfter(bareKeyword("scope")), call, equation) >>
                                                               token(";"));

constexpr auto block_def = phrase(
    Form::block, token("{") >> nested(*recovering(Unit::statement, statement[operand] | before("}"))) >> token("}"));

BOOST_SPIRIT_DEFINE(ifElse, statement)

} // namespace

BOOST_SPIRIT_DEFINE(block)
BOOST_SPIRIT_INSTANTIATE(BlockRule, Iterator, Context)

} // namespace ag::parse
