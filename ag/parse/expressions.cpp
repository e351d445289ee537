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
constexpr x3::rule<class BitsId, Phrase> bits = "bits";
constexpr x3::rule<class ArgumentId, Phrase> argument = "argument";
constexpr x3::rule<class ItemId, Phrase> item = "item";
constexpr x3::rule<class ConjunctionId, Phrase> conjunction = "conjunction";
constexpr x3::rule<class FallbackId, Phrase> fallback = "fallback";

constexpr auto singleQuotes = refused(guard::isLiteral, "a Text stands in double quotes, as in \"text\"");
constexpr auto wordAndOr = refused(guard::isAndOr, "write '&&' for 'and', and '||' for 'or'");
constexpr auto wordNot = refused(guard::isNegation, "write '!' for 'not'");
constexpr auto negatedPattern = refused(guard::isNegation, "a pattern has no 'not'; write !(VALUE is PATTERN)");

constexpr auto number = phrase(Form::number, Terminal(read::number, "a number")[word]);

constexpr auto regex = phrase(Form::regex, Terminal(read::pattern, "")[word]);

constexpr auto string_def =
    phrase(Form::string, (singleQuotes | Terminal(read::beforeText, "\"")) >>
                             *(phrase(Form::text, Terminal(read::stringPiece, "")[word])[operand] |
                               unlisted("{") >> expression[operand] >> Terminal(read::beforeText, "}")) >>
                             token("\""));

constexpr auto callOf(const auto& argument) {
    return phrase(Form::call,
                  name.when(guard::beforeParenthesis)[word] >> token("(") >> listUntil(")", argument[operand]));
}

constexpr auto parenthesized(const auto& inner) {
    return phrase(Form::tuple, token("(") >> inner[operand] % unlisted(",") >> token(")"))[unwrapSingle];
}

constexpr auto patterns_def = phrase(Form::either, pattern[operand] % unlisted("|"))[unwrapSingle];

constexpr auto pattern_def = called(
    "a pattern", negatedPattern | nested(anyOf(become, callOf(patterns), namePhrase, number, string, regex,
                                               phrase(Form::unary, token("-")[word] >> number[operand]),
                                               phrase(Form::list, token("[") >> listUntil("]", patterns[operand]))) |
                                         parenthesized(patterns)));

constexpr auto forClause_def =
    phrase(Form::forClause, unlisted("for") >>
                                (namePhrase[operand] | token("(") >> namePhrase[operand] % token(",") >> token(")")) >>
                                token("in") >> expression[operand]);

constexpr auto message = called("a message", before("\" (")) >> expression[operand];
constexpr auto place = operandAfter(unlisted("at"), expression);
constexpr auto replacement =
    phrase(Form::edit, unlisted("replace")[word] >> expression[operand] >> token("with") >> expression[operand]);
constexpr auto insertion =
    phrase(Form::edit, unlisted("insert") >> expression[operand] >> (token("before")[word] | token("after")[word]) >>
                           expression[operand]);
constexpr auto deletion = phrase(Form::edit, unlisted("delete")[word] >> expression[operand]);
constexpr auto edit = anyOf(operand, replacement, insertion, deletion);
constexpr auto fix =
    phrase(Form::fix, unlisted("fix") >> message >> called("'replace', 'insert' or 'delete'", edit) >> *edit);
constexpr auto report_def = phrase(Form::error, -Terminal(read::code, "").when(guard::isCode)[word] >> message >>
                                                    place >> *(unlisted("note") >> message >> place) >> *fix[operand]);

constexpr auto clauses = forClause[operand] >> *(forClause[operand] | unlisted("if") >> expression[operand]);
constexpr auto itemsBetween(std::string_view opener, std::string_view closer, const auto& each) {
    return phrase(Form::list, token(opener) >>
                                  (token(closer) |
                                   each[operand] >> (clauses >> token(closer)[set(&Phrase::form, Form::comprehension)] |
                                                     token(",") >> listUntil(closer, each[operand]) | token(closer))));
}
constexpr auto list = itemsBetween("[", "]", expression);
constexpr auto item_def = chain(expression, phrase(Form::pair, unlisted(":") >> expression[operand]));
constexpr auto braces = phrase(Form::braces, itemsBetween("{", "}", item)[operand]);

constexpr auto initial_def = token("=") >> expression[become] |
                             phrase(Form::sorted, unlisted(":") >> sort[add(&Phrase::sort)] >> token("=") >>
                                                      expression[operand])[become];

constexpr auto fold = phrase(Form::fold, token("fold").when(guard::startsFold) >> name[word] >> initial[operand] >>
                                             before("for") >> clauses >> token("=>") >> expression[operand]);

constexpr auto match =
    phrase(Form::match, token("match").when(guard::startsMatch) >> expression[operand] >> token("{") >>
                            listUntil("}", patterns[operand] >> token("=>") >> expression[operand]));

constexpr auto letIn = phrase(Form::letIn, token("let").when(guard::startsLet) >> name[word] >> initial[operand] >>
                                               token("in") >> expression[operand]);

constexpr auto entries = phrase(Form::entries, token("entries").when(guard::startsEntries) >> token("(") >>
                                                   name[word] >> token("of") >> expression[operand] >> token(")"));

constexpr auto error = phrase(Form::error, token("error").when(guard::startsReport) >> report[become]);

constexpr auto argument_def = anyOf(become, regex, expression);
constexpr auto primary_def =
    anyOf(become, error, letIn, match, fold, entries, callOf(argument), namePhrase, number, string, list, braces) |
    parenthesized(expression);

constexpr auto member = phrase(Form::member, unlisted(".") >> name[word]);
constexpr auto subscript = phrase(
    Form::index, unlisted("[") >> expression[operand] >> operandAfter(unlisted("of"), expression) >> token("]") >>
                     -unlisted("?").when(guard::silencesLookUp)[set(&Phrase::form, Form::silentIndex)]);
constexpr auto postfix_def = chain(primary, member | subscript);

constexpr auto unary_def = called(
    "an expression", phrase(Form::unary, (unlisted("! - ~")[word] | wordNot) >> nested(unary)[operand]) | postfix);

constexpr auto product = chain(unary, binary("* / %", unary));
constexpr auto sum_def = chain(product, binary("+ -", product));
constexpr auto shifted = chain(sum, binary("<< >>", sum));
constexpr auto masked = chain(shifted, binary("&", shifted));
constexpr auto flipped = chain(masked, binary("^", masked));
constexpr auto bits_def = chain(flipped, binary("|", flipped));
constexpr auto comparison =
    chain(bits, binary("== != < <= > >=", bits) | phrase(Form::is, unlisted("is") >> pattern[operand]));
constexpr auto conjunction_def = chain(comparison, binary("&&", comparison) | phrase(Form::binary, wordAndOr));
constexpr auto fallback_def = chain(chain(conjunction, binary("||", conjunction)), binary("??", nested(fallback)));

constexpr auto expression_def = nested(chain(
    fallback, phrase(Form::conditional, unlisted("?") >> expression[operand] >> token(":") >> expression[operand])));

BOOST_SPIRIT_DEFINE(string, pattern, patterns, primary, unary, sum, bits, item, argument, conjunction, fallback)

} // namespace

BOOST_SPIRIT_DEFINE(expression, initial, postfix, report, forClause)
BOOST_SPIRIT_INSTANTIATE(ExpressionRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(InitialRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(PostfixRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(ReportRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(ForClauseRule, Iterator, Context)

} // namespace ag::parse
