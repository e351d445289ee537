#include "ag/emit/moves.hpp"
#include "ag/emit/parts.hpp"
#include "ag/model/wording.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace ag::emit {

namespace {

/// Writes the tables behind an agrt::Language.
class Description {
public:
    Description(Unit& unit, Code& out) : unit_(unit), spec_(unit.spec), out_(out) {}

    std::vector<std::string> fields() {
        using Direction = Attribute::Direction;
        return {
            "&lexicon",
            table("TokenInfo", "tokens", spec_.tokens,
                  [](const Token& token) {
                      return row(stringLiteral(token.name), stringLiteral(token.description),
                                 token.form == Token::Form::literal);
                  }),
            table("NonterminalInfo", "nonterminals", spec_.nonterminals, [&](auto& each) { return describe(each); }),
            table("ProductionInfo", "productions", spec_.productions, [&](auto& each) { return describe(each); }),
            attributes("synthesized", Direction::synthesized),
            attributes("inherited", Direction::inherited),
            attributes("chains", Direction::chain),
            table("TypeInfo", "types", spec_.types, [&](auto& each) { return describe(each); }),
            table("NamespaceInfo", "namespaces", spec_.namespaces, [&](auto& each) { return describe(each); }),
            fieldsOf("entry attributes", spec_.entryAttributes),
            externs(),
            table("std::string_view", "texts", unit_.texts, stringViewLiteral),
            table("std::string_view", "preludes", spec_.preludes, stringViewLiteral),
            storesEntries() ? "true" : "false",
            "makeEvaluator<Checker>"};
    }

private:
    template <class... Fields>
    static std::string row(const Fields&... fields) {
        return fmt::format("{{{}}}", fmt::join(std::array{fmt::to_string(fields)...}, ", "));
    }

    template <class Items, class Row>
    std::string table(std::string_view type, const std::string& name, const Items& items, const Row& rowOf) {
        std::vector<std::string> rows;
        std::ranges::transform(items, std::back_inserter(rows), rowOf);
        if (rows.empty()) return "{}";
        std::string& known = tables_[fmt::format("{} {}", type, fmt::join(rows, ","))];
        if (known.empty()) {
            known = unit_.names.namer.prefixed("table_", name);
            out_.table(fmt::format("constexpr {} {}[]", type, known), rows);
        }
        return known;
    }

    template <class Fields>
    std::string fieldsOf(const std::string& name, const Fields& fields) {
        return table("FieldInfo", name, fields, [&](const auto& field) {
            return row(stringLiteral(field.name), "&" + unit_.sortInfo(field.sort));
        });
    }

    std::string attributes(const std::string& name, Attribute::Direction direction) {
        std::vector<Variable> chosen;
        for (const Attribute& attribute : spec_.attributes)
            if (attribute.direction == direction) chosen.push_back({attribute.name, attribute.sort});
        return fieldsOf(name, chosen);
    }

    std::string describe(const Nonterminal& nonterminal) {
        const auto placeAmongSynthesized = [&](int attribute) {
            return std::to_string(std::ranges::count(std::span(spec_.attributes).first(attribute),
                                                     Attribute::Direction::synthesized, &Attribute::direction));
        };
        return row(stringLiteral(nonterminal.name), stringLiteral(nonterminal.description),
                   table("std::uint16_t", "attributes", nonterminal.attributes, placeAmongSynthesized));
    }

    std::string describe(const Production& production) {
        return row(production.nonterminal, stringLiteral(production.label),
                   stringLiteral(production.items.empty() ? "" : oneLine(production.where.text())),
                   table("std::string_view", "occurrences", production.occurrences,
                         [](const Occurrence& occurrence) { return stringLiteral(occurrence.name); }),
                   table("Move", "moves", movesOf(production),
                         [](agrt::Move move) { return row(move.from, move.to, move.token, move.occurrence); }));
    }

    std::string describe(const TypeConstructor& type) {
        return row(stringLiteral(type.name), type.nominal,
                   table("FieldInfo", "parts", type.parts, [&](const Part& part) {
                       return row(stringLiteral(part.name), "&" + unit_.sortInfo(part.sort), part.lazy);
                   }));
    }

    std::string describe(const Namespace& space) {
        return row(
            stringLiteral(space.name), stringLiteral(space.description),
            table("std::uint16_t", "attributes", space.attributes, [](int each) { return std::to_string(each); }),
            space.overloadedBy);
    }

    std::string externs() {
        std::vector<const Function*> functions;
        for (const Function& function : spec_.functions)
            if (function.form == Function::Form::external) functions.push_back(&function);
        return table("ExternInfo", "externs", functions, [&](const Function* function) {
            const auto parameters = std::span(function->body.variables).first(function->parameterCount);
            return row(stringLiteral(function->name), fieldsOf("parameters", parameters),
                       "&" + unit_.sortInfo(function->result));
        });
    }

    static bool holdsEntry(const Sort& sort) {
        return sort.kind == Sort::Kind::entry || (!sort.inner.empty() && holdsEntry(sort.element()));
    }

    [[nodiscard]] bool storesEntries() const {
        const auto any = [](const auto& fields) {
            return std::ranges::any_of(fields, [](const auto& field) { return holdsEntry(field.sort); });
        };
        return any(spec_.attributes) || any(spec_.entryAttributes) ||
               std::ranges::any_of(spec_.types, [&](const TypeConstructor& type) { return any(type.parts); });
    }

    Unit& unit_;
    const Spec& spec_;
    Code& out_;
    std::map<std::string, std::string> tables_; ///< By contents, so that equal tables are written once.
};

} // namespace

std::vector<std::string> writeDescription(Unit& unit, Code& out) { return Description(unit, out).fields(); }

} // namespace ag::emit
