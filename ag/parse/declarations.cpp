// The grammar of a whole spec.

#include "ag/parse/comments.hpp"
#include "ag/parse/parse.hpp"
#include "ag/parse/rules.hpp"

namespace ag::parse {
namespace {

using namespace syntax;

constexpr auto keyword = declarationKeyword;
constexpr Terminal description{read::plainString, ""};
constexpr Terminal string{read::plainString, "a string"};

const Word& nameIn(const Attribute& attribute) { return attribute.field.name; }
const Word& nameIn(const auto& declaration) { return declaration.name; }

/// Adds a declaration with the comment above it or, failing that, after it.
template <class Node>
constexpr auto addCommented(std::vector<Node> Spec::*list) {
    return [list](auto& context) {
        const Reader& reader = readerOf(context);
        Node& node = x3::_attr(context);
        node.comment = commentAbove(reader.text(), nameIn(node).where.span.begin);
        if (node.comment.empty() && !std::is_same_v<Node, Nonterminal>)
            node.comment = commentAfter(reader.text(), reader.offset());
        (x3::_val(context).*list).push_back(std::move(node));
    };
}

constexpr auto setLanguage = [](auto& context) {
    Word& language = x3::_val(context).language;
    if (!language.text.empty())
        readerOf(context).report(x3::_attr(context).where.span, "the language is already named " + language.text);
    language = std::move(x3::_attr(context));
};

constexpr auto setInitial = [](auto& context) { x3::_val(context).field.initial = std::move(x3::_attr(context)); };

constexpr x3::rule<class FieldId, Field> field = "field";
constexpr x3::rule<class TypeId, Type> type = "type";
constexpr x3::rule<class DeclarationsId, Spec> declarations = "declarations";

constexpr auto field_def = name[set(&Field::name)] >> token(":") >> sort[set(&Field::sort)];

// Tokens

/// Lists what a declaration holds after it, so that later stages find all tokens in one list.
constexpr auto addTokens = [](auto& context) {
    std::vector<Token>& tokens = x3::_val(context).tokens;
    Token declared = std::move(x3::_attr(context));
    std::vector<Token> members = std::exchange(declared.members, {});
    for (Token& member : members) member.mode = declared.name;
    for (const Symbol& symbol : declared.symbols)
        if (declared.form == Token::Form::layout && symbol.form == Symbol::Form::name)
            members.push_back({.form = Token::Form::ofLayout, .name = symbol.word});
    tokens.push_back(std::move(declared));
    std::ranges::move(members, std::back_inserter(tokens));
};
constexpr auto reserved = build<Token>(Token::Form::reserved, literal[set(&Token::pattern)]);
constexpr auto precedence = build<Precedence>(keyword("left right nonassoc")[set(&Precedence::associativity)] >>
                                              +precedenceSymbol[add(&Precedence::symbols)]);
constexpr auto lexical = keyword("reserved") >> +reserved[add(&Spec::tokens)] | precedence[add(&Spec::precedences)];

// Types and attributes

constexpr auto part = build<Field>(
    unlisted("lazy").when(guard::beforeName) >> field[become] >> x3::eps[set(&Field::lazy, true)] |
    unlisted("late").when(guard::beforeName) >> field[become] >> x3::eps[set(&Field::late, true)] | field[become]);
constexpr auto type_def = name[set(&Type::name)] >> -(token("(") >> listUntil(")", part[add(&Type::parts)])) >>
                          -(unlisted("extends") >> name[set(&Type::base)] >>
                            -(token("(") >> listUntil(")", name[add(&Type::baseArguments)]))) >>
                          -(unlisted("show") >> expression[set(&Type::show)]);
constexpr auto typeList(bool nominal) {
    return build<Type>(type[become] >> x3::eps[set(&Type::nominal, nominal)])[addCommented(&Spec::types)] % token(",");
}
constexpr auto types = keyword("type") >> typeList(false) | keyword("nominal") >> token("type") >> typeList(true);

constexpr auto enumeration =
    build<Enum>(keyword("enum") >> name[set(&Enum::name)] >> token("{") >> listUntil("}", name[add(&Enum::values)]));

constexpr auto alias =
    build<Field>(keyword("sort") >> name[set(&Field::name)] >> token("=") >> sort[set(&Field::sort)]);

constexpr auto attribute =
    build<Attribute>(keyword("syn inh chain")[set(&Attribute::direction)] >> field[set(&Attribute::field)] >>
                     -unlisted("copy")[set(&Attribute::copy, true)] >> -(token("=") >> expression[setInitial]));

// Names

constexpr auto entryAttribute =
    build<Field>(unlisted("collect").when(guard::beforeName) >> field[become] >> x3::eps[set(&Field::collected, true)] |
                 field[become] >> -(token("=") >> expression[set(&Field::initial)]));
constexpr auto editorAspect = build<Field>(unlisted("editor").when(guard::beforeName) >> name[set(&Field::name)] >>
                                           token("=") >> expression[set(&Field::initial)]);
constexpr auto spaceMember = editorAspect[add(&Namespace::editor)] | entryAttribute[add(&Namespace::attributes)];
constexpr auto space =
    build<Namespace>(keyword("names") >> name[set(&Namespace::name)] >> -description[set(&Namespace::description)] >>
                     -(unlisted("overloaded") >> token("by") >> name[set(&Namespace::overloadedBy)] |
                       unlisted("redeclared")[set(&Namespace::redeclared, true)]) >>
                     token("{") >> *recovering(Unit::statement, spaceMember >> token(";")) >> token("}"));
constexpr auto builtin =
    build<Builtin>(keyword("builtin") >> name[add(&Builtin::names)] % token(",") >>
                   -(token("in") >> name[set(&Builtin::space)]) >> (block[set(&Builtin::block)] | before(";")));

// Functions

constexpr auto signature = name[set(&Function::name)] >> token("(") >>
                           listUntil(")", field[add(&Function::parameters)]);
constexpr auto result = token(":") >> sort[set(&Function::result)];
constexpr auto function = build<Function>(
    Function::Form::function,
    -token("refine").when(guard::refinesFunction)[set(&Function::refines, true)] >>
        (keyword("fn") >> signature >> result >> token("=") >> expression[set(&Function::body)] >> token(";") |
         keyword("rule")[set(&Function::form, Function::Form::rule)] >> signature >> block[set(&Function::body)] >>
             -unlisted(";") |
         keyword("extern")[set(&Function::form, Function::Form::external)] >> token("fn") >> signature >> result >>
             token(";")));

constexpr auto constant = build<Function>(Function::Form::constant, keyword("const") >> name[set(&Function::name)] >>
                                                                        initial[set(&Function::body)] >> token(";"));

constexpr auto refinement =
    build<Refinement>(keyword("refine") >> nameOf("a nonterminal, 'fn' or 'rule'")[set(&Refinement::nonterminal)] >>
                      token("@") >> nameOf("a label")[set(&Refinement::label)] >> block[set(&Refinement::block)]);

constexpr auto endedBySemicolon = keyword("language") >> name[setLanguage] >>
                                      -(unlisted("start") >> nameOf("a nonterminal")[set(&Spec::start)]) |
                                  keyword("import") >> string[add(&Spec::imports)] |
                                  keyword("prelude") >> string[add(&Spec::preludes)] | lexical
                                  | alias[add(&Spec::sorts)] | types | attribute[addCommented(&Spec::attributes)];
constexpr auto endedByBrace = enumeration[add(&Spec::enums)] | space[add(&Spec::namespaces)] |
                              builtin[add(&Spec::builtins)] | refinement[add(&Spec::refinements)];
constexpr auto misspeltKeyword =
    Terminal(read::misspelling,
             "language import prelude token skip region mode layout soft split classify keywords reserved left right "
             "nonassoc "
             "type nominal enum sort const syn inh chain "
             "names builtin fn rule extern refine test tests preamble start within marks suite equivalent "
             "file together")
        .when(guard::startsDeclaration);
constexpr auto declaration =
    called("a declaration", endedBySemicolon >> token(";") | tokenDeclaration[addTokens] |
                                anyOf(addCommented(&Spec::functions), function, constant) |
                                endedByBrace >> -unlisted(";") | testItem[add(&Spec::tests)] | misspeltKeyword |
                                nonterminal[addCommented(&Spec::nonterminals)]);

constexpr auto declarations_def = *recovering(Unit::declaration, declaration);

BOOST_SPIRIT_DEFINE(field, type, declarations)

} // namespace
} // namespace ag::parse

ag::syntax::Spec ag::parseSpec(const agrt::Source& source, agrt::Diagnostics& diagnostics) {
    parse::Reader reader(source, diagnostics);
    syntax::Spec spec;
    parse::Iterator first = reader.position();
    const parse::Iterator last = first + source.text().size();
    parse::declarations.parse(first, last, parse::Context(reader), parse::x3::unused, spec);
    return spec;
}
