#pragma once

#include <agrt/types/lasting_values.hpp>

#include <functional>
#include <initializer_list>

namespace agrt {

// A Type's word holds its constructor (plus one) in the low 16 bits, then flags, and in the high half the offset of
// its record in the TypeTable: a header and then the parts. So a structural type without parts is a constant.

/// Equality needs more than comparing words: somewhere in it is a variable, a lazy part or an error value.
inline constexpr Word indirectType = Word{1} << 16U;
inline constexpr Word openType = Word{1} << 17U;    ///< It may hold variables.
inline constexpr Word genericType = Word{1} << 18U; ///< It holds quantified variables.

// The constructors of inference, beyond any spec's own.
inline constexpr int variableConstructor = 0xfff0;
inline constexpr int quantifiedConstructor = 0xfff1; ///< Its offset is its number in the scheme.
inline constexpr int schemeConstructor = 0xfff2;

constexpr int constructorOf(Type type) { return static_cast<int>(type.bits & 0xffffU) - 1; }
constexpr std::uint32_t offsetOf(Type type) { return static_cast<std::uint32_t>(type.bits >> 32U); }
constexpr Type typeAt(int constructor, std::size_t offset = 0, Word flags = 0) {
    return {static_cast<Word>(constructor + 1) | flags | (Word{offset} << 32U)};
}
/// Visits each type in a value of any sort.
template <class Visit>
void forEachType(const SortInfo& sort, Word word, const Visit& visit) {
    if (sort.kind == SortInfo::Kind::type) visit(Type{word});
    forEachItem(sort, word, [&](const SortInfo& inner, Word item) { forEachType(inner, item, visit); });
}

/// Holds the types of one check. Structural types without variables are hash-consed.
class TypeTable {
public:
    TypeTable(const Language& language, std::size_t maxBytes);
    ~TypeTable();

    /// A lazy part is given as its index in the Agenda. A nominal type remembers `place`.
    Type make(int constructor, std::span<const Word> parts, Span place);
    /// The same, and quicker, for a structural type of one or two parts that are each all in their word and not lazy.
    Type makeFlat(int constructor, Word first, Word second) {
        const Recent& known = recent_[recentIndex(constructor, first, second)];
        if (known.first == first && known.second == second && constructorOf(known.type) == constructor) [[likely]]
            return known.type;
        return makeAndRemember(constructor, first, second);
    }
    /// A record that is not shared and whose words mean nothing to this table.
    std::uint32_t allocate(std::initializer_list<Word> words);
    /// The same value with its lists in storage that lasts as long as this table.
    Word keep(const SortInfo& sort, Word word) { return lasting.keep(sort, word); }
    /// Notes a value that goes into a lazy part or a nominal type, where no walk over types will find its variables.
    void enclose(const SortInfo& sort, Word word) {
        if (hasVariables) encloseOpenTypes(sort, word);
    }
    /// The first of the types whose first part is the text. A long list in a type is indexed when it is first searched.
    Option<Type> byName(List<Type> types, Text name, const std::function<Word(Word promise)>& lazyValue);

    [[nodiscard]] Word part(Type type, std::size_t index) const { return words_[offsetOf(type) + 1 + index]; }
    /// A word that a type with late parts has for each part; see late_parts.cpp.
    Word& historyOf(Type type, std::size_t index) {
        return words_[offsetOf(type) + 1 + language_.types[constructorOf(type)].parts.size() + index];
    }
    [[nodiscard]] bool isPredeclared(Type type) const { return offsetOf(type) < firstPlaced_; }
    /// Of a nominal type, its place; of an open one, free for a traversal to use.
    Word& header(Type type) { return words_[offsetOf(type)]; }
    Word& word(std::uint32_t offset) { return words_[offset]; }
    [[nodiscard]] bool isNominal(Type type) const;
    /// Where the program made a nominal type, or else the fallback.
    [[nodiscard]] Span placeOf(Type type, Span fallback) const;
    /// The nominal types made so far did not come from the program's own text.
    void forgetPlaces() { firstPlaced_ = words_.size(); }

    /// Follows bound variables.
    [[nodiscard]] Type resolve(Type type) const {
        while (constructorOf(type) == variableConstructor && part(type, 0) != noneWord) type = {part(type, 0)};
        return type;
    }
    /// The same, and looks under a quantifier.
    [[nodiscard]] Type bodyOf(Type type) const {
        type = resolve(type);
        return constructorOf(type) == schemeConstructor ? Type{part(type, 0)} : type;
    }

    /// The offset of the next record.
    [[nodiscard]] std::size_t size() const { return words_.size(); }

    LastingValues lasting;
    bool hasVariables = false;
    std::vector<Type> enclosed; ///< The open types that `enclose` has met since inference last took them.

private:
    struct Index;
    struct Recent {
        Word first;
        Word second;
        Type type;
    };

    [[nodiscard]] std::size_t recentIndex(int constructor, Word first, Word second) const {
        return (first + 64 * second + static_cast<Word>(constructor)) * 0x9e3779b97f4a7c15 >> 52U & recentMask_;
    }
    Type makeAndRemember(int constructor, Word first, Word second);
    void encloseOpenTypes(const SortInfo& sort, Word word);
    std::uint32_t store(const TypeInfo& info, Word header, std::span<const Word> parts);

    /// Gives the offset of the next record.
    std::uint32_t makeRoom(std::size_t words);
    /// Of a resolved type, if that is a text; or else null.
    [[nodiscard]] const FieldInfo* firstPartOf(Type type) const;

    const Language& language_;
    std::size_t maxBytes_;
    LargeVector<Word> words_;
    std::size_t firstPlaced_ = 0;
    bool hasPartsWithEntries_ = false;

    std::unique_ptr<Index> index_;
    std::vector<Recent> recent_{1}; ///< It grows with the misses, so that a short text need not clear a large one.
    std::size_t recentMask_ = 0;
    std::size_t misses_ = 0;
};

} // namespace agrt
