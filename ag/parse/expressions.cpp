// The grammar of expressions and patterns.

#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Phrase;
using Form = Phrase::Form;

namespace {

constexpr auto chain(const auto& head, const auto& link) { return Chain(&Phrase::operands, head, link); }

constexpr auto binary(std::string_view operators, const auto& right) {
    return phrase(Form::binary, unlisted(operators)[word] >> right[operand]);
}

constexpr auto unwrapSingle = [](auto& context) {
    auto& choices = x3::_attr(context);
    x3::_val(context) = choices.operands.size() == 1 ? std::move(choices.operands.front()) : std::move(choices);
};

constexpr x3::rule<class StringId, Phrase> string = "string";
constexpr x3::rule<class PatternId, Phrase> pattern = "pattern";
constexpr x3::rule<class PatternsId, Phrase> patterns = "patterns";
constexpr x3::rule<class PrimaryId, Phrase> primary = "primary";
constexpr x3::rule<class UnaryId, Phrase> unary = "unary";
constexpr x3::rule<class SumId, Phrase> sum = "sum";
constexpr x3::rule<class ConjunctionId, Phrase> conjunction = "conjunction";
constexpr x3::rule<class FallbackId, Phrase> fallback = "fallback";

constexpr auto singleQuotes = refused(guard::isLiteral, "a Text stands in double quotes, as in \"text\"");
constexpr auto wordAndOr = refused(guard::isAndOr, "write '&&' for 'and', and '||' for 'or'");
constexpr auto wordNot = refused(guard::isNegation, "write '!' for 'not'");
constexpr auto negatedPattern = refused(guard::isNegation, "a pattern has no 'not'; write !(VALUE is PATTERN)");

constexpr auto number = phrase(Form::number, Terminal(read::number, "a number")[word]);

constexpr auto string_def =
    phrase(Form::string, (singleQuotes | Terminal(read::beforeText, "\"")) >>
                             *(phrase(Form::text, Terminal(read::stringPiece, "")[word])[operand] |
                               unlisted("{") >> expression[operand] >> Terminal(read::beforeText, "}")) >>
                             token("\""));

constexpr auto callOf(const auto& argument) {
    return phrase(Form::call,
                  name.when(guard::beforeParenthesis)[word] >> token("(") >> listUntil(")", argument[operand]));
}

constexpr auto patterns_def = phrase(Form::either, pattern[operand] % unlisted("|"))[unwrapSingle];

constexpr auto pattern_def = called(
    "a pattern", negatedPattern | nested(anyOf(become, callOf(patterns), namePhrase, number, string,
                                               phrase(Form::unary, token("-")[word] >> number[operand]),
                                               phrase(Form::list, token("[") >> listUntil("]", patterns[operand]))) |
                                         token("(") >> patterns[become] >> token(")")));

constexpr auto forClause_def =
    phrase(Form::forClause, unlisted("for") >>
                                (namePhrase[operand] | token("(") >> namePhrase[operand] % token(",") >> token(")")) >>
                                token("in") >> expression[operand]);

constexpr auto message = called("a message", before("\" (")) >> expression[operand];
constexpr auto place = operandAfter(unlisted("at"), expression);
constexpr auto report_def = phrase(Form::error, -Terminal(read::code, "").when(guard::isCode)[word] >> message >>
                                                    place >> *(unlisted("note") >> message >> place));

constexpr auto comprehension = x3::eps[set(&Phrase::form, Form::comprehension)] >>
                               *(forClause[operand] | unlisted("if") >> expression[operand]);
constexpr auto list =
    phrase(Form::list,
           token("[") >>
               (token("]") | expression[operand] >> (forClause[operand] >> comprehension >> token("]") |
                                                     token(",") >> listUntil("]", expression[operand]) | token("]"))));

constexpr auto match =
    phrase(Form::match, token("match").when(guard::startsMatch) >> expression[operand] >> token("{") >>
                            listUntil("}", patterns[operand] >> token("=>") >> expression[operand]));

constexpr auto letIn = phrase(Form::letIn, token("let").when(guard::startsLet) >> name[word] >> token("=") >>
                                               expression[operand] >> token("in") >> expression[operand]);

constexpr auto entries = phrase(Form::entries, token("entries").when(guard::startsEntries) >> token("(") >>
                                                   name[word] >> token("of") >> expression[operand] >> token(")"));

constexpr auto error = phrase(Form::error, token("error").when(guard::startsReport) >> report[become]);

constexpr auto primary_def = anyOf(become, error, letIn, match, entries, callOf(expression), namePhrase, number, string,
                                   list) |
                             token("(") >> expression[become] >> token(")");

constexpr auto member = phrase(Form::member, unlisted(".") >> name[word]);
constexpr auto subscript = phrase(
    Form::index, unlisted("[") >> expression[operand] >> operandAfter(unlisted("of"), expression) >> token("]") >>
                     -unlisted("?").when(guard::silencesLookUp)[set(&Phrase::form, Form::silentIndex)]);
constexpr auto postfix_def = chain(primary, member | subscript);

constexpr auto unary_def =
    called("an expression", phrase(Form::unary, (unlisted("! -")[word] | wordNot) >> nested(unary)[operand]) | postfix);

constexpr auto product = chain(unary, binary("* / %", unary));
constexpr auto sum_def = chain(product, binary("+ -", product));
constexpr auto comparison =
    chain(sum, binary("== != < <= > >=", sum) | phrase(Form::is, unlisted("is") >> pattern[operand]));
constexpr auto conjunction_def = chain(comparison, binary("&&", comparison) | phrase(Form::binary, wordAndOr));
constexpr auto fallback_def = chain(chain(conjunction, binary("||", conjunction)), binary("??", nested(fallback)));

constexpr auto expression_def = nested(chain(
    fallback, phrase(Form::conditional, unlisted("?") >> expression[operand] >> token(":") >> expression[operand])));

BOOST_SPIRIT_DEFINE(string, pattern, patterns, primary, unary, sum, conjunction, fallback)

} // namespace

BOOST_SPIRIT_DEFINE(expression, postfix, report, forClause)
BOOST_SPIRIT_INSTANTIATE(ExpressionRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(PostfixRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(ReportRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(ForClauseRule, Iterator, Context)

} // namespace ag::parse
