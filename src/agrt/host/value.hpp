#pragma once

#include <agrt/host/editor_aspects.hpp>
#include <agrt/text/span.hpp>
#include <agrt/values/language.hpp>

#include <optional>
#include <string>
#include <vector>

namespace agrt {

class Symbol;

/// The value of an attribute. It lives as long as the Result that it came from.
class Value {
public:
    Value(Check& check, const SortInfo& sort, std::uint64_t word) : check_(&check), sort_(&sort), word_(word) {}

    [[nodiscard]] const SortInfo& sort() const { return *sort_; }
    [[nodiscard]] std::uint64_t word() const { return word_; }
    [[nodiscard]] bool isOf(const Check& check) const { return check_ == &check; }
    /// A mistake in the program kept it from being computed.
    [[nodiscard]] bool isError() const { return word_ == 0; }
    /// As messages print it.
    [[nodiscard]] std::string text() const;
    /// As `==` in a rule, for a value of the same sort and check. The error value equals nothing.
    [[nodiscard]] bool equals(const Value& other) const;

    // Each of these throws std::logic_error for the error value or one of another sort.
    [[nodiscard]] bool boolean() const;
    /// Throws std::out_of_range for one that does not fit. `text` gives the digits of any.
    [[nodiscard]] std::int64_t integer() const;
    /// The items of a list or set, the fields of a tuple, the pairs of a map, or the none or one of an option.
    [[nodiscard]] std::vector<Value> items() const;
    /// The name of a type's constructor; empty for a type variable.
    [[nodiscard]] std::string_view constructor() const;
    /// The same as an index in Language::types; nothing for a type variable.
    [[nodiscard]] std::optional<int> constructorIndex() const;
    /// The type must have so many parts.
    [[nodiscard]] Value partAt(std::size_t index) const;
    /// Of a type, or a named field of a tuple.
    [[nodiscard]] Value part(std::string_view name) const;
    [[nodiscard]] Symbol symbol() const;
    /// Where a token stands.
    [[nodiscard]] Span span() const;
    /// The entries of a scope, in every namespace, in order.
    [[nodiscard]] std::vector<Symbol> symbols() const;

private:
    void require(SortInfo::Kind kind) const;

    Check* check_;
    const SortInfo* sort_;
    std::uint64_t word_;
};

struct NamedValue {
    std::string_view name;
    Value value;
};

/// An entry of a namespace.
class Symbol {
public:
    Symbol(Check& check, std::uint64_t entry) : check_(&check), entry_(entry) {}

    [[nodiscard]] std::uint64_t word() const { return entry_; }
    [[nodiscard]] std::string_view name() const;
    [[nodiscard]] const NamespaceInfo& space() const;
    /// An index in Language::namespaces.
    [[nodiscard]] int spaceIndex() const;
    /// How many scopes enclose its own; 0 in the root scope.
    [[nodiscard]] std::uint32_t depth() const;
    /// The name in its declaration; nothing for one that the program did not declare.
    [[nodiscard]] std::optional<Span> declaration() const;
    /// In a `redeclared` namespace: this declaration and those before it, first to last. Otherwise at most one.
    [[nodiscard]] std::vector<Span> declarations() const;
    [[nodiscard]] std::vector<NamedValue> attributes() const;
    /// Throws std::logic_error if its namespace has no such attribute.
    [[nodiscard]] Value attribute(std::string_view name) const;
    /// The same by an index in Language::entryAttributes.
    [[nodiscard]] Value attributeAt(std::size_t index) const;
    [[nodiscard]] Value operator[](std::string_view name) const { return attribute(name); }
    /// What the spec tells an editor about it. Nothing if it says nothing, or a mistake in the program is in the way.
    [[nodiscard]] std::optional<std::string> forEditor(EditorAspect aspect) const;
    /// Whether the spec calls it private, and the name at CheckOptions::choicesAt stands outside its scope.
    [[nodiscard]] bool isHiddenFromChoices() const;
    /// The order serves for keys in a map, and means nothing else.
    friend auto operator<=>(const Symbol&, const Symbol&) = default;

private:
    Check* check_;
    std::uint64_t entry_;
};

} // namespace agrt
