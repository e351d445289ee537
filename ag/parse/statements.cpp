// The grammar of statements.

#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Phrase;
using Form = Phrase::Form;

namespace {

constexpr Terminal keyword(std::string_view spelling) { return token(spelling).when(guard::startsStatement); }
constexpr Terminal bareKeyword(std::string_view spelling) { return token(spelling).when(guard::startsBareStatement); }

constexpr auto setOperand(std::size_t index) {
    return [index](auto& context) { x3::_val(context).operands[index] = std::move(x3::_attr(context)); };
}

constexpr Terminal::Guard startsDeclareValue = [](const Reader& reader) {
    if (!reader.peek(1).is("declare")) return false;
    const auto next = reader.peek(2);
    if (next.is("[")) return next.span.begin != reader.peek(1).span.end;
    return next.is("\"") || (next.isWord() && !next.is("is"));
};
/// Whatever an expression would make of the word, as in `declare match hoisted`.
constexpr Terminal::Guard isWholeName = [](const Reader& reader) { return reader.peek(1).is("; hoisted from"); };

constexpr x3::rule<class IfElseId, Phrase> ifElse = "if";
constexpr x3::rule<class StatementId, Phrase> statement = "statement";
constexpr x3::rule<class ScopeId, Phrase> scope = "scope";
constexpr x3::rule<class DeclareId, Phrase> declare = "declare";

constexpr auto scope_def =
    phrase(Form::scope,
           token("scope") >> -token("onward")[word] >>
               phrase(Form::list, -(unlisted("of") >> namePhrase[operand] % token(",")))[operand] >> x3::eps[absent] >>
               x3::eps[absent] >> -(token("over") >> namePhrase[operand] % token(",")) >>
               -(token("extends") >> expression[setOperand(1)] | unlisted("reopens") >> expression[setOperand(2)]));

constexpr auto declare_def = phrase(
    Form::declare, token("declare") >> anyOf(operand, phrase(Form::name, name.when(isWholeName)[word]), expression) >>
                       operandAfter(unlisted("at"), expression) >> operandAfter(token("in"), namePhrase) >>
                       operandAfter(unlisted("of"), expression) >>
                       (token("hoisted")[word] >> x3::eps[absent] | operandAfter(token("from"), namePhrase)));

/// Takes nothing, but succeeds only where the guard holds.
constexpr Terminal where(std::string_view spelling, Terminal::Guard guard) { return before(spelling).when(guard); }

constexpr auto let =
    phrase(Form::let, bareKeyword("let") >> name[word] >>
                          (unlisted("=").when(guard::startsScopeValue) >> scope[operand] |
                           unlisted("=").when(startsDeclareValue) >> declare[operand] | initial[operand]));

constexpr auto complete = phrase(Form::complete, unlisted("complete").when(guard::beforeName) >> postfix[operand] >>
                                                     token("=") >> expression[operand]);

constexpr auto require =
    phrase(Form::require, keyword("require") >> expression[operand] >> operandAfter(token("else"), report));

constexpr auto error = phrase(Form::error, keyword("error") >> report[become]);
constexpr auto warning =
    phrase(Form::warning, keyword("warn") >> report[become] >> x3::eps[set(&Phrase::form, Form::warning)]);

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
    called("a statement",
           anyOf(become, ifElse, forEach) | (where("declare", guard::startsBareStatement) >> declare[become] |
                                             where("scope", guard::startsBareStatement) >> scope[become] |
                                             anyOf(become, let, require, error, warning, complete, call, equation)) >>
                                                token(";"));

constexpr auto block_def = phrase(
    Form::block, token("{") >> nested(*recovering(Unit::statement, statement[operand] | before("}"))) >> token("}"));

BOOST_SPIRIT_DEFINE(ifElse, statement, scope, declare)

} // namespace

BOOST_SPIRIT_DEFINE(block)
BOOST_SPIRIT_INSTANTIATE(BlockRule, Iterator, Context)

} // namespace ag::parse
