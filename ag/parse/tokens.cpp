// The grammar of the declarations that tell the scanner what to do.

#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Clause;
using syntax::Symbol;
using syntax::Token;

namespace {

using Form = Token::Form;

constexpr auto keyword = declarationKeyword;
constexpr Terminal description{read::plainString, ""};
constexpr Terminal regex{read::pattern, "a pattern between slashes"};

bool isListed(const Reader& reader) {
    return !reader.peek().is("as after unless outside inside joining push pop switch") &&
           guard::startsDeclaration(reader);
}

constexpr x3::rule<class WordId, Symbol> plainName = "name";
constexpr x3::rule<class QuotedId, Symbol> quoted = "literal";
constexpr x3::rule<class ListedId, Symbol> listed = "token";
constexpr x3::rule<class ModeClauseId, Clause> modeClause = "change of mode";
constexpr x3::rule<class ScannedId, Token> scanned = "token, skip or region";

constexpr auto plainName_def = build<Symbol>(Symbol::Form::name, name[set(&Symbol::word)])[become];
constexpr auto quoted_def = build<Symbol>(Symbol::Form::literal, literal[set(&Symbol::word)])[become];
constexpr auto listed_def =
    build<Symbol>(Symbol::Form::name, nameOf("a token").when(isListed)[set(&Symbol::word)])[become] | quoted[become];

constexpr auto verb = set(&Clause::keyword);
constexpr auto object = add(&Clause::symbols);
constexpr auto subject = add(&Token::symbols);
constexpr auto clause = add(&Token::clauses);
constexpr auto pattern = regex[set(&Token::pattern)];

constexpr auto modeClause_def = unlisted("push switch")[verb] >> plainName[object] | unlisted("pop")[verb];
constexpr auto namedClause =
    build<Clause>(unlisted("named")[verb] >> plainName[object] >> -(unlisted("(") >> plainName[object] >> token(")")));
constexpr auto listClause(Terminal word) { return build<Clause>(word[verb] >> +listed[object]); }

constexpr auto marks = build<Clause>(token("after")[verb] >> +quoted[object]);
constexpr auto namedToken = keyword("token") >> name[set(&Token::name)] >> -description[set(&Token::description)] >>
                            token("=") >> (pattern >> -namedClause[clause] >> -modeClause[clause] |
                                           beforeAName[set(&Token::form, Form::subset)] >> plainName[subject] >>
                                               (listClause(token("except"))[clause] |
                                                marks[clause] >> x3::eps[set(&Token::form, Form::nameClass)]));
constexpr auto balanced = build<Clause>(token("balanced")[verb] >> quoted[object] >> quoted[object]);
constexpr auto skip = keyword("skip")[set(&Token::form, Form::skip)] >>
                      (pattern >> -modeClause[clause] |
                       token("nested")[set(&Token::form, Form::nestedSkip)] >> literal[set(&Token::pattern)] >>
                           literal[set(&Token::closer)] |
                       +quoted[subject] >> balanced[clause] >> x3::eps[set(&Token::form, Form::balancedSkip)] >>
                           -listClause(unlisted("unless"))[clause]);
constexpr auto region = keyword("region")[set(&Token::form, Form::region)] >> pattern >>
                        before("push") >> modeClause[clause];
constexpr auto scanned_def = namedToken | skip | region;

constexpr auto guest = build<Token>(Form::guest, +listed[subject] >> -modeClause[clause]);
constexpr auto mode = keyword("mode")[set(&Token::form, Form::mode)] >> name[set(&Token::name)] >>
                      -(unlisted("extends") >> plainName[subject]) >> token("{") >>
                      *recovering(Unit::statement, anyOf(add(&Token::members), scanned, guest) >> token(";")) >>
                      token("}");

constexpr auto layout = keyword("layout")[set(&Token::form, Form::layout)] >> +listed[subject] >>
                        *(listClause(token("after unless outside inside"))[clause] | token("joining") >> pattern);
constexpr auto soft = keyword("soft")[set(&Token::form, Form::soft)] >> +listed[subject] >>
                      token("as") >> name[set(&Token::name)];
constexpr auto split = keyword("split")[set(&Token::form, Form::split)] >> +quoted[subject];
constexpr auto phrases(Terminal word) {
    return build<Clause>(word[verb] >> plainName[object] >> *(unlisted(",") >> plainName[object]));
}
constexpr auto classify = keyword("classify")[set(&Token::form, Form::classify)] >> name[set(&Token::name)] >>
                          +phrases(token("by in scope resume"))[clause];
constexpr auto anyCase = keyword("keywords")[set(&Token::form, Form::anyCase)] >> token("ignore") >> token("case");

BOOST_SPIRIT_DEFINE(plainName, quoted, listed, modeClause, scanned)

} // namespace

constexpr auto tokenDeclaration_def =
    (scanned[become] | layout | soft | split | classify | anyCase) >> token(";") | mode >> -unlisted(";");

BOOST_SPIRIT_DEFINE(tokenDeclaration)
BOOST_SPIRIT_INSTANTIATE(TokenRule, Iterator, Context)

} // namespace ag::parse
