#include "ag/dump/dump.hpp"

#include "ag/dump/enum_name.hpp"
#include "ag/primitives/table.hpp"

#include <boost/hana/adapt_struct.hpp>
#include <boost/hana/for_each.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

BOOST_HANA_ADAPT_STRUCT(ag::syntax::Sort, form, name, element, fields);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Phrase, form, word, sort, operands, where);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Symbol, form, word, label, parts);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Refinement, nonterminal, label, block);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Alternative, label, symbols, precedence, avoid, greedy, block, refinements, where,
                        comment);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Nonterminal, name, description, alternatives, comment);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Clause, keyword, symbols);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Token, form, name, description, pattern, closer, mode, symbols, clauses);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Precedence, associativity, symbols);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Field, name, sort, lazy, late, collected, initial);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Type, name, nominal, parts, base, baseArguments, show, comment);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Enum, name, values);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Attribute, direction, field, copy, comment);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Namespace, name, description, overloadedBy, redeclared, attributes, editor);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Builtin, names, space, block);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Function, form, refines, name, parameters, result, body, comment);
BOOST_HANA_ADAPT_STRUCT(ag::syntax::Spec, language, tokens, precedences, types, enums, sorts, attributes, namespaces,
                        builtins, preludes, functions, nonterminals);

BOOST_HANA_ADAPT_STRUCT(ag::Term, op, primitive, index, number, text, sort, implicit, operands, where);
BOOST_HANA_ADAPT_STRUCT(ag::Variable, name, sort);
BOOST_HANA_ADAPT_STRUCT(ag::Body, variables, term);
BOOST_HANA_ADAPT_STRUCT(ag::Symbol, form, tokens, nonterminal, occurrence, parts);
BOOST_HANA_ADAPT_STRUCT(ag::Occurrence, name, nonterminal, count, item);
BOOST_HANA_ADAPT_STRUCT(ag::Scope, firstItem, endItem, onward, variable, base, reopens, spaces);
BOOST_HANA_ADAPT_STRUCT(ag::Declaration, name, occurrence, item, space, isRemote, visible, fromItem);
BOOST_HANA_ADAPT_STRUCT(ag::Rule, form, target, occurrence, isPerItem, term);
BOOST_HANA_ADAPT_STRUCT(ag::Production, nonterminal, label, items, precedence, avoid, greedy, occurrences, variables,
                        scopes, declarations, rules, where);
BOOST_HANA_ADAPT_STRUCT(ag::Token, form, name, pattern, description, isName, precedence, standsFor, laterPieces);
BOOST_HANA_ADAPT_STRUCT(ag::Skip, pattern, closer);
BOOST_HANA_ADAPT_STRUCT(ag::Nonterminal, name, description, productions, attributes);
BOOST_HANA_ADAPT_STRUCT(ag::Attribute, name, direction, sort, root);
BOOST_HANA_ADAPT_STRUCT(ag::Part, name, sort, lazy, late);
BOOST_HANA_ADAPT_STRUCT(ag::TypeConstructor, name, nominal, parts, base, baseParts, show);
BOOST_HANA_ADAPT_STRUCT(ag::Enum, name, values);
BOOST_HANA_ADAPT_STRUCT(ag::EntryAttribute, name, sort, isCollected);
BOOST_HANA_ADAPT_STRUCT(ag::EditorAspect, aspect, body);
BOOST_HANA_ADAPT_STRUCT(ag::Namespace, name, description, attributes, defaults, overloadedBy, redeclared, editor);
BOOST_HANA_ADAPT_STRUCT(ag::Builtin, name, space, body);
BOOST_HANA_ADAPT_STRUCT(ag::Function, form, isConstant, name, parameterCount, result, body);
BOOST_HANA_ADAPT_STRUCT(ag::Spec, name, tokens, skips, levels, nonterminals, productions, attributes, types, enums,
                        entryAttributes, namespaces, builtins, preludes, functions);

namespace ag {
namespace {

namespace hana = boost::hana;

// How each kind of value that fits on a line is written. Empty text leaves the field out.
std::string brief(bool flag) { return flag ? "true" : ""; }
std::string brief(int number) { return number == absent ? "" : std::to_string(number); }
std::string brief(std::int64_t number) { return number == 0 ? "" : std::to_string(number); }
std::string brief(const std::string& text) { return text.empty() ? "" : fmt::format("{:?}", text); }
std::string brief(const syntax::Word& word) { return brief(word.text); }

std::string brief(const Location& where) {
    if (!where.source) return "";
    const auto [line, column] = where.source->position(where.span.begin);
    return fmt::format("{}:{}", line, column);
}

std::string brief(Primitive primitive) { return std::string(infoOf(primitive).name); }

template <class Enum>
requires std::is_enum_v<Enum> std::string brief(Enum value) { return std::string(enumName(value)); }

std::string brief(const Sort& sort) {
    if (sort.kind == Sort::Kind::nothing) return "";
    std::string detail = sort.inner.empty() ? brief(sort.index) : "";
    for (const Sort& inner : sort.inner) detail += (detail.empty() ? "" : ", ") + brief(inner);
    return brief(sort.kind) + (detail.empty() ? "" : "(" + detail + ")");
}

template <class T>
concept Brief = requires(const T& value) {
    brief(value);
};

/// One line for each structure, with the brief fields on it and the others indented below.
class Outline {
public:
    template <class T>
    requires hana::Struct<T>::value void add(std::string_view label, const T& structure, int depth) {
        text_ += fmt::format("{:{}}{}", "", 2 * depth, label);
        forEachField(structure, [&](const char* name, const auto& field) { addBrief(name, field); });
        text_ += '\n';
        forEachField(structure, [&](const char* name, const auto& field) { add(name, field, depth + 1); });
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    template <class T>
    static void forEachField(const T& structure, const auto& visit) {
        hana::for_each(hana::accessors<T>(), [&](const auto& accessor) {
            visit(hana::first(accessor).c_str(), hana::second(accessor)(structure));
        });
    }

    void add(std::string_view /*label*/, const Brief auto& /*value*/, int /*depth*/) {}

    template <class T>
    void add(std::string_view label, const std::optional<T>& value, int depth) {
        if (value) add(label, *value, depth);
    }

    template <class T>
    void add(std::string_view label, const std::vector<T>& items, int depth) {
        for (std::size_t i = 0; i < items.size(); ++i) add(fmt::format("{}[{}]", label, i), items[i], depth);
    }

    void addBrief(std::string_view /*name*/, const auto& /*value*/) {}

    void addBrief(std::string_view name, const Brief auto& value) {
        if (const std::string text = brief(value); !text.empty()) text_ += fmt::format(" {}={}", name, text);
    }

    template <Brief T>
    void addBrief(std::string_view name, const std::vector<T>& items) {
        std::vector<std::string> texts;
        for (const T& item : items) texts.push_back(brief(item));
        if (!items.empty()) text_ += fmt::format(" {}=[{}]", name, fmt::join(texts, ", "));
    }

    std::string text_;
};

std::string outlineOf(const auto& spec) {
    Outline outline;
    outline.add("spec", spec, 0);
    return outline.text();
}

} // namespace

std::string dump(const syntax::Spec& spec) { return outlineOf(spec); }

std::string dump(const Spec& spec) { return outlineOf(spec); }

} // namespace ag
