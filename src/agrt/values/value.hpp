#pragma once

// The values of the spec language. Each one that can be stored is one Word, and the zero Word is its error value,
// so that types, entries and tools handle them all alike. `T{}` is the error value; `T x;` is left uninitialised.

#include <agrt/values/token.hpp>

#include <bit>
#include <concepts>
#include <limits>
#include <span>

namespace agrt {

using Word = std::uint64_t;

inline constexpr Word noneWord = ~Word{0};
/// An attribute of an entry whose equation has not run yet.
inline constexpr Word pendingWord = ~Word{1};

/// Code is laid out for programs without errors.
constexpr bool isErrorWord(Word word) { return __builtin_expect(word == 0, false); }

template <class T>
concept Storable = std::same_as<decltype(T::bits), Word>;

template <class Tag>
struct Handle {
    Word bits;
    [[nodiscard]] constexpr bool isError() const { return isErrorWord(bits); }
};

using Type = Handle<struct TypeTag>;
using Text = Handle<struct TextTag>; ///< A NameId.
using Scope = Handle<struct ScopeTag>;
using Entry = Handle<struct EntryTag>;
using Enum = Handle<struct EnumTag>; ///< One more than the index of the value.

struct Bool {
    Word bits;
    static constexpr Bool of(bool value) { return {Word{1} + static_cast<Word>(value)}; }
    [[nodiscard]] constexpr bool isError() const { return isErrorWord(bits); }
    [[nodiscard]] constexpr bool isFalse() const { return bits == 1; }
    [[nodiscard]] constexpr bool isTrue() const { return bits == 2; }
};

inline constexpr Bool yes = Bool::of(true);
inline constexpr Bool no = Bool::of(false);

// One bit says "false" and one says "true", so these need no branches, which a program's types would make
// unpredictable.
constexpr Bool both(Bool a, Bool b) { return {((a.bits | b.bits) & no.bits) | (a.bits & b.bits & yes.bits)}; }
constexpr Bool either(Bool a, Bool b) { return {((a.bits | b.bits) & yes.bits) | (a.bits & b.bits & no.bits)}; }
// The same, where `a` is known not to decide.
constexpr Bool andThen(Bool a, Bool b) { return {b.bits & (a.bits | no.bits)}; }
constexpr Bool orElse(Bool a, Bool b) { return {b.bits & (a.bits | yes.bits)}; }
constexpr Bool negation(Bool a) { return {((a.bits << 1U) & yes.bits) | (a.bits >> 1U)}; }
/// This does branch: whoever asks goes on to branch on the answer, and the compiler joins the two.
constexpr Bool sameWord(Word a, Word b) {
    if (a == b) return isErrorWord(a) ? Bool{} : yes;
    return isErrorWord(a) || isErrorWord(b) ? Bool{} : no;
}

/// A small one is in the word. The lowest words stand for all others; see contents/integers.hpp.
struct Int {
    Word bits;
    /// Of the small ones, in either direction.
    static constexpr std::int64_t largest =
        std::numeric_limits<std::int64_t>::max() - std::numeric_limits<NameId>::max();
    static constexpr Word bias = Word{1} << 63U;

    static constexpr bool fits(std::int64_t value) { return -largest <= value && value <= largest; }
    static constexpr Int of(std::int64_t value) { return {static_cast<Word>(value) ^ bias}; }
    [[nodiscard]] constexpr bool isError() const { return isErrorWord(bits); }
    [[nodiscard]] constexpr bool isSmall() const { return bits > std::numeric_limits<NameId>::max(); }
    /// Below `-largest` unless it is small.
    [[nodiscard]] constexpr std::int64_t value() const { return static_cast<std::int64_t>(bits ^ bias); }
};

/// A name, or another token, as rules see it.
struct Token {
    Span span;
    NameId name; ///< 0 if the scanner has not interned it.
};

template <class T>
struct Option {
    Word bits;
    static constexpr Option none() { return {noneWord}; }
    static constexpr Option some(T value) { return {value.bits}; }
    [[nodiscard]] constexpr bool isError() const { return isErrorWord(bits); }
    [[nodiscard]] constexpr Bool isSome() const { return isError() ? Bool{} : Bool::of(bits != noneWord); }
    [[nodiscard]] constexpr T value() const { return {bits}; }
};

/// The one place where a Word turns back into the address that it holds.
template <class T>
T* addressIn(Word word) {
    return reinterpret_cast<T*>(word); // NOLINT(performance-no-int-to-ptr)
}

inline Word wordFor(const void* address) { return reinterpret_cast<Word>(address); }

struct SortInfo;

/// A value of any sort. Lists of it may be the same lists that others know the sort of.
struct [[gnu::may_alias]] Any {
    Word bits;

    // NOLINTBEGIN(google-explicit-constructor)
    Any() = default;
    constexpr Any(Word word) : bits(word) {}
    template <Storable T>
    constexpr Any(T value) : bits(value.bits) {}
    template <std::same_as<SortInfo> T>
    Any(const T* sort) : bits(wordFor(sort)) {}

    template <Storable T>
    constexpr operator T() const {
        return {bits};
    }
    // NOLINTEND(google-explicit-constructor)
};

/// The last arguments of a function that takes any number.
struct Several : std::span<const Any> {
    // NOLINTBEGIN(google-explicit-constructor)
    Several(std::initializer_list<Any> values) : span(values.begin(), values.size()) {}
    Several(std::span<const Any> values) : span(values) {}
    // NOLINTEND(google-explicit-constructor)
};

template <class T>
constexpr T fromWord(Word word) {
    return std::bit_cast<T>(word);
}

/// The same word as another type, such as a `Scope` as a `Scope?`.
template <class T>
constexpr T as(Any value) {
    return {value.bits};
}

} // namespace agrt
