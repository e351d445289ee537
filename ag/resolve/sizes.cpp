#include "ag/resolve/sizes.hpp"

#include "ag/codes.hpp"

#include <fmt/format.h>

#include <functional>

namespace ag {
namespace {

struct TooLong {
    agrt::Location where;
    std::string_view items;
    std::size_t limit;
};

template <class Item, class PlaceOf>
void limitLength(const std::vector<Item>& list, std::string_view items, const PlaceOf& placeOf) {
    if (list.size() > maxItemsOfOneKind)
        throw TooLong{std::invoke(placeOf, list[maxItemsOfOneKind]), items, maxItemsOfOneKind};
}

constexpr auto placeOfName = [](const auto& item) { return item.name.where; };

void measure(const syntax::Phrase& phrase) {
    using Form = syntax::Phrase::Form;
    if ((phrase.form == Form::comprehension || phrase.form == Form::fold) && phrase.operands.size() > maxClauses + 1)
        throw TooLong{phrase.operands[maxClauses + 1].where, "clauses in a comprehension", maxClauses};
    if (phrase.form != Form::list)
        limitLength(phrase.operands, phrase.form == Form::block ? "statements in a block" : "items in a row",
                    [&](const syntax::Phrase&) { return phrase.where; });
    for (const syntax::Phrase& operand : phrase.operands) measure(operand);
}

void measure(const std::vector<syntax::Field>& fields, std::string_view items) {
    limitLength(fields, items, placeOfName);
    for (const syntax::Field& field : fields) measure(field.initial);
}

void measureDeclarations(const syntax::Spec& spec) {
    limitLength(spec.tokens, "tokens, skips and reserved words", [](auto& token) { return token.pattern.where; });
    limitLength(spec.precedences, "precedence lines", [](auto& line) { return line.associativity.where; });
    limitLength(spec.types, "types", placeOfName);
    limitLength(spec.enums, "enums", placeOfName);
    limitLength(spec.attributes, "attributes", [](auto& attribute) { return attribute.field.name.where; });
    limitLength(spec.namespaces, "namespaces", placeOfName);
    limitLength(spec.builtins, "builtin blocks", [](auto& builtin) { return builtin.block.where; });
    limitLength(spec.preludes, "preludes", &syntax::Word::where);
    limitLength(spec.sorts, "sorts", placeOfName);
    limitLength(spec.functions, "functions and rules", placeOfName);
    limitLength(spec.nonterminals, "nonterminals", placeOfName);
}

void measureContents(const syntax::Spec& spec) {
    for (const auto& line : spec.precedences) limitLength(line.symbols, "tokens in a line", &syntax::Symbol::where);
    for (const auto& enumeration : spec.enums) limitLength(enumeration.values, "values", &syntax::Word::where);
    for (const auto& attribute : spec.attributes) measure(attribute.field.initial);
    for (const auto& space : spec.namespaces) {
        measure(space.attributes, "attributes");
        measure(space.editor, "lines for an editor");
    }
    for (const auto& type : spec.types) {
        measure(type.parts, "parts");
        measure(type.show);
    }
    for (const auto& builtin : spec.builtins) {
        limitLength(builtin.names, "names", &syntax::Word::where);
        measure(builtin.block);
    }
    for (const auto& function : spec.functions) {
        measure(function.parameters, "parameters");
        measure(function.body);
    }
}

void measure(const std::vector<syntax::Symbol>& symbols) {
    limitLength(symbols, "symbols in a row", &syntax::Symbol::where);
    for (const syntax::Symbol& symbol : symbols) measure(symbol.parts);
}

void measureGrammar(const syntax::Spec& spec) {
    for (const auto& nonterminal : spec.nonterminals) {
        for (const auto& alternative : nonterminal.alternatives) {
            measure(alternative.symbols);
            measure(alternative.block);
            for (const auto& refinement : alternative.refinements) measure(refinement.block);
        }
    }
}

} // namespace

void checkSizes(const syntax::Spec& spec, agrt::Diagnostics& diagnostics) {
    try {
        measureDeclarations(spec);
        measureContents(spec);
        measureGrammar(spec);
    } catch (const TooLong& list) {
        diagnostics.push_back({list.where, SpecCode("limit"),
                               fmt::format("there are more than the limit of {} {}", list.limit, list.items)});
    }
}

} // namespace ag
