#pragma once

// What a generated checker tells the runtime about its spec. Indices follow the order of the spec.

#include <agrt/values/classification.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace agrt {

class Check;
struct Lexicon;
struct Setting;
struct UnprovedGrammar;

struct SortInfo {
    enum class Kind : std::uint8_t {
        type,
        boolean,
        integer,
        text,
        scope,
        entry,
        enumeration,
        list,
        option,
        tuple,
        set,
        map,
        token
    };
    Kind kind;
    /// Null exactly if a value is all in its word. Of a map, a pair; of a tuple, its first field.
    const SortInfo* element = nullptr;
    std::span<const std::string_view> values{}; ///< Of an enum; or the names of a tuple's fields, if they have any.
    std::span<const SortInfo* const> fields{};  ///< Of a tuple.

    [[nodiscard]] constexpr bool hasKeys() const { return kind == Kind::set || kind == Kind::map; }
    [[nodiscard]] constexpr const SortInfo& ofItem(std::size_t index) const {
        return kind == Kind::tuple ? *fields[index] : *element;
    }
};

/// As a spec writes it. The values of enums matter to what is in memory, and the names of fields to a file.
std::string spell(const SortInfo& sort, bool inMemory);

inline constexpr SortInfo typeSort{SortInfo::Kind::type};
inline constexpr SortInfo scopeSort{SortInfo::Kind::scope};
/// Of the scope that another extends.
inline constexpr SortInfo baseSort{SortInfo::Kind::option, &scopeSort};

/// An attribute, a part of a type or a parameter.
struct FieldInfo {
    std::string_view name;
    const SortInfo* sort;
    bool lazy = false;
    bool late = false; ///< An option that is `none` until a rule completes the type.
};

struct TokenInfo {
    std::string_view name;        ///< For a literal, its text.
    std::string_view description; ///< For messages: `'while'`, `a name`.
    bool isLiteral;
    NameId text = 0; ///< Set if rules read its text, and it has only one spelling.
};

struct TypeInfo {
    std::string_view name;
    bool nominal;
    std::span<const FieldInfo> parts;
};

struct NamespaceInfo {
    std::string_view name;
    std::string_view description;
    std::span<const std::uint16_t> attributes; ///< Indices in Language::entryAttributes.
    int overloadedBy;                          ///< One of them, or -1.
    bool redeclared = false;                   ///< The declarations of a name in one scope are one symbol.
};

struct NonterminalInfo {
    std::string_view name;
    std::string_view description;
    std::span<const std::uint16_t> attributes; ///< Indices in Language::synthesized.
};

/// An edge of the automaton of a production's symbols, which starts in state 0 and ends in the highest.
struct Move {
    // Neither is the kind of a token that a production can hold.
    static constexpr std::uint16_t nothing = 0;
    static constexpr std::uint16_t child = 1;

    std::uint16_t from;
    std::uint16_t to;
    std::uint16_t token = nothing;
    std::int16_t occurrence = -1;
};

struct ProductionInfo {
    std::uint16_t nonterminal;
    std::string_view label;
    std::string_view symbols;                      ///< As written in the spec.
    std::span<const std::string_view> occurrences; ///< Their names, tokens included.
    std::span<const Move> moves{};                 ///< Only if a token is among them.
};

/// The automaton of a regular expression in a rule.
struct PatternInfo {
    static constexpr std::uint32_t dead = 0;

    std::span<const std::uint8_t> byteClasses;
    std::span<const std::uint32_t> transitions; ///< A row of classes for each state.
    std::span<const std::uint8_t> accepts;
    std::uint32_t classCount;
    std::uint32_t start;

    [[nodiscard]] std::uint32_t next(std::uint32_t state, char byte) const {
        return transitions[state * classCount + byteClasses[static_cast<unsigned char>(byte)]];
    }
};

struct ExternInfo {
    std::string_view name;
    std::span<const FieldInfo> parameters;
    const SortInfo* result;
};

struct Language {
    std::string_view name;
    const Lexicon* lexicon;
    std::span<const TokenInfo> tokens; ///< By TokenKind.
    Classification classification;
    std::span<const NonterminalInfo> nonterminals;
    std::span<const ProductionInfo> productions;
    std::span<const FieldInfo> synthesized;
    std::span<const FieldInfo> inherited;
    std::span<const FieldInfo> chains;
    std::span<const TypeInfo> types;
    std::span<const NamespaceInfo> namespaces;
    std::span<const FieldInfo> entryAttributes;
    std::span<const std::uint16_t> collected; ///< Those of them that rules add to.
    std::span<const ExternInfo> externs;
    std::span<const PatternInfo> patterns;
    std::span<const std::string_view> texts; ///< The spec's constants; the one at n has the NameId n + 1.
    std::span<const std::string_view> preludes;
    bool storesEntries; ///< An Entry can outlive its scope, so its storage is never reused.
    bool loadsFiles;    ///< Its rules load files or ask for a path, so every check is a project.
    /// The first checker runs some phrases whole where one attribute is needed, so a cycle that it meets may be false.
    bool hasExactChecker;
    std::unique_ptr<Check> (*makeCheck)(const Setting&);
    const UnprovedGrammar* unprovedGrammar = nullptr;
};

} // namespace agrt
