#include "ag/lexer/character_set.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

namespace ag::lexer {
namespace {

using Range = CharacterSet::Range;

/// The member that stands for all malformed characters.
constexpr char32_t malformed = CharacterSet::lastCodePoint + 1;
constexpr char32_t lastEncodable = 0x1FFFFF;
constexpr unsigned bitsPerContinuation = 6;

/// The UTF-8 sequences of one length.
struct Encoding {
    unsigned firstLead;
    unsigned leadCount;
    int continuations;
    Range valid;
};

constexpr std::array<Encoding, 3> encodings{{
    {0xC0, 32, 1, {0x80, 0x7FF}},
    {0xE0, 16, 2, {0x800, 0xFFFF}},
    {0xF0, 8, 3, {0x10000, CharacterSet::lastCodePoint}},
}};

Regex continuations(int min, int max) { return Regex::repeat(Regex::oneOf(byteRange(0x80, 0xBF)), min, max); }

/// The members from `base` on, as one of `count` bytes from `firstByte` and then `rest` continuation bytes.
Regex encodeBlock(std::span<const Range> members, char32_t base, unsigned firstByte, unsigned count, int rest) {
    const char32_t step = char32_t{1} << (bitsPerContinuation * rest);
    std::vector<Regex> options;
    ByteSet wholly;
    for (unsigned byte = firstByte; byte < firstByte + count; ++byte, base += step) {
        const auto range = std::ranges::lower_bound(members, base, {}, &Range::last);
        if (range == members.end() || range->first >= base + step) continue;
        if (range->first <= base && range->last >= base + step - 1)
            wholly.set(byte);
        else
            options.push_back(
                Regex::sequence({Regex::oneOf(ByteSet().set(byte)), encodeBlock(members, base, 0x80, 64, rest - 1)}));
    }
    if (wholly.any()) options.push_back(Regex::sequence({Regex::oneOf(wholly), continuations(rest, rest)}));
    return Regex::choice(std::move(options));
}

/// A lead byte with too few continuation bytes after it.
Regex cutOff(const Encoding& encoding) {
    return Regex::sequence({Regex::oneOf(byteRange(encoding.firstLead, encoding.firstLead + encoding.leadCount - 1)),
                            continuations(0, encoding.continuations - 1), Regex{Regex::Form::characterEnd}});
}

struct CategoryRun {
    Range range;
    std::string_view name;
};

const std::vector<CategoryRun>& categoryRuns() {
    static const auto runs = [] {
        std::vector<CategoryRun> result;
        const char* previous = nullptr;
        for (char32_t code = 0; code <= CharacterSet::lastCodePoint; ++code) {
            const char* name = utf8proc_category_string(static_cast<utf8proc_int32_t>(code));
            if (name != previous) result.push_back({{code, code}, name});
            result.back().range.last = code;
            previous = name;
        }
        return result;
    }();
    return runs;
}

} // namespace

CharacterSet::CharacterSet(std::initializer_list<Range> ranges) {
    for (const Range range : ranges) add(range);
}

std::optional<CharacterSet> CharacterSet::category(std::string_view name) {
    CharacterSet members;
    for (const CategoryRun& run : categoryRuns())
        if (run.name.starts_with(name)) members.add(run.range);
    if (name.empty() || members.empty()) return std::nullopt;
    return members;
}

void CharacterSet::add(Range range) {
    const auto first = std::ranges::partition_point(ranges_, [&](Range r) { return r.last + 1 < range.first; });
    const auto last = std::ranges::partition_point(ranges_, [&](Range r) { return r.first <= range.last + 1; });
    if (first != last) range = {std::min(range.first, first->first), std::max(range.last, last[-1].last)};
    ranges_.insert(ranges_.erase(first, last), range);
}

void CharacterSet::addAll(const CharacterSet& other) {
    for (const Range range : other.ranges_) add(range);
}

CharacterSet CharacterSet::complement() const {
    CharacterSet result;
    char32_t next = 0;
    for (const Range range : ranges_) {
        if (next < range.first) result.ranges_.push_back({next, range.first - 1});
        next = range.last + 1;
    }
    if (next <= malformed) result.ranges_.push_back({next, malformed});
    return result;
}

ByteSet CharacterSet::asciiBytes() const {
    ByteSet bytes;
    for (const Range range : ranges_)
        if (range.first < 0x80) bytes |= byteRange(range.first, std::min<char32_t>(range.last, 0x7F));
    return bytes;
}

Regex CharacterSet::encode() const {
    if (isAscii()) return Regex::oneOf(asciiBytes());
    const bool hasMalformed = ranges_.back().last == malformed;
    const ByteSet strays = hasMalformed ? byteRange(0x80, 0xBF) | byteRange(0xF8, 0xFF) : ByteSet();
    std::vector<Regex> options{Regex::oneOf(asciiBytes() | strays)};
    for (const Encoding& encoding : encodings) {
        CharacterSet members;
        for (const Range range : ranges_) {
            const Range valid{std::max(range.first, encoding.valid.first), std::min(range.last, encoding.valid.last)};
            if (valid.first <= valid.last) members.ranges_.push_back(valid);
        }
        if (hasMalformed) {
            members.addAll({{0, encoding.valid.first - 1}, {encoding.valid.last + 1, lastEncodable}});
            options.push_back(cutOff(encoding));
        }
        options.push_back(
            encodeBlock(members.ranges_, 0, encoding.firstLead, encoding.leadCount, encoding.continuations));
    }
    return Regex::choice(std::move(options));
}

} // namespace ag::lexer
