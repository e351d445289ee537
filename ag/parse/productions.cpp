// The grammar of nonterminals and their alternatives.

#include "ag/parse/comments.hpp"
#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Alternative;
using syntax::Nonterminal;
using syntax::Symbol;
using Form = Symbol::Form;

namespace {

constexpr auto symbolOf(Form form, const auto& subject) { return build<Symbol>(form, subject); }

constexpr auto part = add(&Symbol::parts);
constexpr auto text = set(&Symbol::word);

/// A sequence or choice of one symbol is that symbol.
constexpr auto unwrapSingle = [](auto& context) {
    Symbol& group = x3::_attr(context);
    x3::_val(context) = group.parts.size() == 1 ? std::move(group.parts.front()) : std::move(group);
};

constexpr auto takeLabelled = [](auto& context) {
    Symbol& symbol = x3::_attr(context);
    Symbol& labelled = x3::_val(context);
    if (!symbol.label.text.empty()) readerOf(context).report(symbol.label.where.span, "this symbol has two names");
    symbol.label = std::move(labelled.label);
    labelled = std::move(symbol);
};

constexpr auto takeSymbols = [](auto& context) {
    x3::_val(context).symbols = std::move(x3::_attr(context).parts);
    x3::_val(context).where = x3::_attr(context).where;
};

constexpr auto addAlternative = [](auto& context) {
    const Reader& reader = readerOf(context);
    Alternative& alternative = x3::_attr(context);
    const auto& label = alternative.label;
    const auto begin = (label.text.empty() ? alternative.where : label.where).span.begin;
    if (startsLine(reader.text(), begin, " \t|:@")) alternative.comment = commentAbove(reader.text(), begin);
    if (alternative.comment.empty()) alternative.comment = commentAfter(reader.text(), reader.offset());
    x3::_val(context).alternatives.push_back(std::move(alternative));
};

constexpr x3::rule<class AtomId, Symbol> atom = "atom";
constexpr x3::rule<class LabelledId, Symbol> labelled = "labelled symbol";
constexpr x3::rule<class SymbolId, Symbol> symbol = "symbol";
constexpr x3::rule<class BranchId, Symbol> branch = "branch";
constexpr x3::rule<class AlternativeId, Alternative> alternative = "alternative";

constexpr auto sequence = symbolOf(Form::sequence, *symbol[part]);
constexpr auto branch_def = sequence[unwrapSingle];
constexpr auto group = symbolOf(Form::choice, token("(") >> nested(branch[part] % token("|")) >> token(")"));

constexpr auto atom_def = called("a symbol", anyOf(become, symbolOf(Form::name, name.when(guard::isSymbol)[text]),
                                                   symbolOf(Form::literal, literal[text])) |
                                                 group[unwrapSingle]);

constexpr auto labelled_def =
    nameOf("").when(guard::beforeEquals)[set(&Symbol::label)] >> token("=") >> atom[takeLabelled] | atom[become];

constexpr auto symbol_def =
    Chain(&Symbol::parts, labelled,
          symbolOf(Form::optional, unlisted("?")) | symbolOf(Form::star, unlisted("*")) |
              symbolOf(Form::plus, unlisted("+")) | symbolOf(Form::separated, unlisted("%") >> labelled[part]));

constexpr auto precedenceSymbol_def =
    symbolOf(Form::name, name.when(guard::startsDeclaration)[text]) | symbolOf(Form::literal, literal[text]);

constexpr auto alternative_def = -(unlisted("@") >> nameOf("a label")[set(&Alternative::label)]) >>
                                 sequence[takeSymbols] >>
                                 -(unlisted("prec") >> precedenceSymbol[set(&Alternative::precedence)]) >>
                                 -unlisted("avoid")[set(&Alternative::avoid, true)] >>
                                 -unlisted("greedy")[set(&Alternative::greedy, true)] >>
                                 -block[set(&Alternative::block)] >> before("| ;");

constexpr auto nonterminal_def = name[set(&Nonterminal::name)] >>
                                 -Terminal(read::plainString, "")[set(&Nonterminal::description)] >>
                                 (token(":") | token("|=")[set(&Nonterminal::extends, true)]) >>
                                 recovering(Unit::alternative, alternative[addAlternative]) % token("|") >> token(";");

BOOST_SPIRIT_DEFINE(atom, labelled, symbol, branch, alternative)

} // namespace

BOOST_SPIRIT_DEFINE(nonterminal, precedenceSymbol)
BOOST_SPIRIT_INSTANTIATE(NonterminalRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(PrecedenceSymbolRule, Iterator, Context)

} // namespace ag::parse
