// The grammar of tests.

#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Expectation;
using syntax::TestItem;

namespace {

constexpr auto keyword = declarationKeyword;
constexpr Terminal string{read::plainString, "a string"};
constexpr Terminal anyProgram{read::program, "a program between backticks"};
constexpr Terminal mark{read::number, "the number of a mark"};

constexpr x3::rule<class ExpectationId, Expectation> expectation = "expectation";

constexpr auto text = set(&Expectation::text);
constexpr auto place = -(token("at") >> mark[set(&Expectation::mark)]);
constexpr auto message =
    -(unlisted("containing")[set(&Expectation::partial, true)] >> string[text] | string[text]) >> place;
constexpr auto note = build<Expectation>(Expectation::Form::note, unlisted("note") >> message);
constexpr auto fixedTo = token("to") >> anyProgram[set(&Expectation::program)];
constexpr auto fix = build<Expectation>(Expectation::Form::fix,
                                        unlisted("fixed") >> (token("by") >> string[text] >> -fixedTo | fixedTo));

constexpr auto diagnostic =
    build<Expectation>(Expectation::Form::error,
                       (token("error") | token("warning")[set(&Expectation::form, Expectation::Form::warning)]) >>
                           -Terminal(read::code, "").when(guard::isExpectedCode)[set(&Expectation::name)] >> message >>
                           *note[add(&Expectation::notes)] >> *fix[add(&Expectation::fixes)]);
constexpr auto attribute = build<Expectation>(
    Expectation::Form::attribute, name.when(guard::beforeEquals)[set(&Expectation::name)] >> token("=") >>
                                      anyOf(text, string, name, Terminal(read::number, "a number")) >> place);
constexpr auto resolves = build<Expectation>(
    Expectation::Form::resolves, token("resolves") >> token("to") >> mark[set(&Expectation::declaration)] >> place);

constexpr auto expectation_def =
    called("an expectation (error, warning, resolves to, ATTRIBUTE = VALUE)", attribute | diagnostic | resolves);

BOOST_SPIRIT_DEFINE(expectation)

using Form = TestItem::Form;
constexpr auto item(Form form, const auto& subject) { return build<TestItem>(form, subject); }

constexpr auto title = string[set(&TestItem::name)];
constexpr auto start = nameOf("a nonterminal")[set(&TestItem::start)];
constexpr auto program = anyProgram[set(&TestItem::program)];
constexpr auto listed = add(&TestItem::words);

constexpr auto otherFile = item(Form::file, unlisted("file").when(guard::startsStatement) >> title >> program);
constexpr auto test =
    item(Form::test, keyword("test") >> title >> -start >> program >> *otherFile[add(&TestItem::items)] >>
                         -(expectation[add(&TestItem::expectations)] % token(",")));
constexpr auto base = item(Form::base, token("tests").when(guard::beforeName) >> token("of") >> title >>
                                           -(token("changing") >> string[listed] % token(",")));
constexpr auto group =
    item(Form::group,
         keyword("tests") >> title >> token("{") >>
             nested(*recovering(Unit::statement, called("a test or a setting", testItem)[add(&TestItem::items)])) >>
             token("}"));

} // namespace

constexpr auto
    testItem_def = anyOf(become, test, base, item(Form::preamble, keyword("preamble") >> (program | title)),
                         item(Form::file, keyword("file") >> title >> program),
                         item(Form::together, keyword("together")), item(Form::start, keyword("start") >> start),
                         item(Form::within, keyword("within") >> program),
                         item(Form::marks, keyword("marks") >> literal[listed] >> literal[listed]),
                         item(Form::suite, keyword("suite") >> title),
                         item(Form::equivalent, keyword("equivalent") >> program >> token("because") >> title)) >>
                       token(";") |
                   group[become] >> -unlisted(";");

BOOST_SPIRIT_DEFINE(testItem)
BOOST_SPIRIT_INSTANTIATE(TestItemRule, Iterator, Context)

} // namespace ag::parse
