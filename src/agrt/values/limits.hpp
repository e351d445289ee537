#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>

namespace agrt {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// A check starts on its caller's stack, and takes no more of it than any ordinary thread can spare.
inline constexpr std::size_t borrowedStack = mebibyte / 4;
/// A deeper program is checked again on a stack of this size: tens of thousands of levels, yet quick to unwind.
inline constexpr std::size_t ownStack = 128 * mebibyte;
/// Calls of a spec's functions inside one another. More is almost surely a recursion that never ends.
inline constexpr std::uint32_t maxCallDepth = 100'000;
/// How often one call of a recursive function goes on past a guard that is the error value. Then it gives that value.
inline constexpr std::uint32_t maxGuesses = 32;
/// The counted calls in a check: under a second's work, and more for a long program. A function that calls itself twice
/// can run for years, and one that climbs a chain of classes at each use takes quadratic time or worse.
inline constexpr std::size_t baseCalls = 20'000'000;
inline constexpr std::size_t callsForEachByte = 16;
/// For each of types, lists and entries. Inference can double a type at every line, so a short program needs a limit
/// too. A long one gets more, up to what the offset in a type can reach.
inline constexpr std::size_t baseValueBytes = 512 * mebibyte;
inline constexpr std::size_t valueBytesForEachByte = 64;
constexpr std::size_t maxValueBytes(std::size_t sourceBytes) {
    return std::bit_ceil(std::clamp(valueBytesForEachByte * sourceBytes, baseValueBytes, 32 * baseValueBytes));
}
/// The same for a project, whose size is not known when its check starts.
inline constexpr std::size_t maxProjectValueBytes = 2 * baseValueBytes;
/// Of all the files of a project. They share one range of 32-bit positions.
inline constexpr std::size_t maxProjectBytes = 4000 * mebibyte;
/// Nobody reads more of a cycle.
inline constexpr std::size_t maxPathShown = 20;
/// Of one text that a rule puts together. A function can double a text at every call, and no text is ever freed.
inline constexpr std::size_t maxTextBytes = 64 * mebibyte;
/// Of the magnitude of an Int. Multiplication can double it at every call.
inline constexpr unsigned maxIntBits = 4096;
/// The bases, or the enclosing kept scopes, that one look-up searches in turn. A longer chain takes quadratic time.
inline constexpr std::size_t maxScopesSearched = 10'000;
/// Of one name in one scope. Each is compared with each other.
inline constexpr std::size_t maxOverloads = 1000;
/// Of overloads in different scopes, in a check. Each look-up compares them in pairs, so a long chain of scopes that
/// each add one takes cubic time.
inline constexpr std::size_t baseComparisons = 20'000'000;
inline constexpr std::size_t comparisonsForEachByte = 16;
/// The types that inference may walk over: about half a second's work, and more for each byte that has been checked.
/// Ordinary programs take under one step a byte, but a type that grows at each line makes every walk longer.
inline constexpr std::size_t baseInferenceSteps = 40'000'000;
inline constexpr std::size_t inferenceStepsForEachByte = 64;

/// Ends a check with one diagnostic that names the limit.
struct LimitExceeded {
    std::string message;
};

struct StackExhausted {};

/// Measures the stack itself, so that one limit is right for every build and every kind of recursion.
class StackGuard {
public:
    explicit StackGuard(std::size_t bytes) : limit_(position() - bytes) {}

    [[gnu::always_inline]] static std::uintptr_t position() {
        // Unlike the address of a local, this is on the real stack under AddressSanitizer too.
        return reinterpret_cast<std::uintptr_t>(__builtin_dwarf_cfa());
    }
    [[nodiscard]] std::uintptr_t limit() const { return limit_; }
    void check() const {
        if (position() < limit_) throw StackExhausted{};
    }

private:
    std::uintptr_t limit_;
};

} // namespace agrt
