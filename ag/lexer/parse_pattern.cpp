#include "ag/lexer/parse_pattern.hpp"

#include "ag/lexer/limits.hpp"
#include "ag/lexer/parse_character.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

namespace ag::lexer {
namespace {

constexpr std::string_view repeaters = "?*+{";

std::size_t nodeCount(const Regex& regex) {
    std::size_t count = 1;
    for (const Regex& part : regex.parts) count += nodeCount(part);
    return count;
}

class PatternParser {
public:
    explicit PatternParser(std::string_view pattern) : cursor_(pattern) {}

    Regex whole() {
        Regex regex = choice(0);
        if (cursor_.take(")")) cursor_.fail(cursor_.position() - 1, "this ')' closes no group; write \\) to match it");
        return regex;
    }

private:
    Regex choice(int depth) {
        std::vector<Regex> options;
        do options.push_back(sequence(depth));
        while (cursor_.take("|"));
        return options.size() == 1 ? std::move(options.front()) : Regex::choice(std::move(options));
    }

    Regex sequence(int depth) {
        std::vector<Regex> parts;
        while (!cursor_.atEnd() && !cursor_.seesOneOf("|)")) parts.push_back(repeated(atom(depth)));
        return Regex::sequence(std::move(parts));
    }

    Regex atom(int depth) {
        const std::uint32_t begin = cursor_.position();
        if (cursor_.take("(")) return group(begin, depth + 1);
        if (const auto sign = cursor_.takeWhile(repeaters, 1); !sign.empty())
            cursor_.fail(begin, fmt::format("'{0}' has nothing to repeat; write \\{0} to match it", sign));
        if (const auto sign = cursor_.takeWhile("^$", 1); !sign.empty())
            cursor_.fail(begin, fmt::format("patterns have no anchors; write \\{0} to match '{0}'", sign));
        Regex character = parseCharacter(cursor_);
        nodes_ += nodeCount(character);
        if (nodes_ > maxPatternNodes)
            cursor_.fail(begin, fmt::format("this pattern has more than {} parts (maxPatternNodes)", maxPatternNodes),
                         "limit");
        return character;
    }

    Regex group(std::uint32_t begin, int depth) {
        if (depth > maxPatternDepth)
            cursor_.fail(begin, fmt::format("groups nest more than {} deep (maxPatternDepth)", maxPatternDepth),
                         "limit");
        if (!cursor_.take("?:") && cursor_.take("?")) cursor_.fail(begin, "patterns have no look-around or flags");
        Regex inner = choice(depth);
        if (!cursor_.take(")")) throw BadPattern{{begin, begin + 1}, "this '(' is never closed"};
        return inner;
    }

    Regex repeated(Regex part) {
        if (!cursor_.seesOneOf(repeaters)) return part;
        const std::uint32_t begin = cursor_.position();
        const auto [min, max] = bounds();
        if (!cursor_.takeWhile(repeaters, 1).empty())
            cursor_.fail(begin, "a repetition is always greedy, and needs parentheses to be repeated again");
        return Regex::repeat(std::move(part), min, max);
    }

    std::pair<int, int> bounds() {
        if (cursor_.take("?")) return {0, 1};
        if (cursor_.take("*")) return {0, Regex::unbounded};
        if (cursor_.take("+")) return {1, Regex::unbounded};
        const std::uint32_t begin = cursor_.position();
        cursor_.take("{");
        const std::optional<int> min = count();
        const std::optional<int> max = cursor_.take(",") ? count() : min;
        if (!min || !cursor_.take("}"))
            cursor_.fail(begin, "a count is {n}, {n,} or {n,m}; write \\{ to match a brace");
        if (max && *max < *min) cursor_.fail(begin, fmt::format("the count '{}' runs backwards", cursor_.since(begin)));
        return {*min, max.value_or(Regex::unbounded)};
    }

    std::optional<int> count() {
        const std::uint32_t begin = cursor_.position();
        const std::string_view digits = cursor_.takeWhile("0123456789");
        if (digits.empty()) return std::nullopt;
        int value = maxRepeatCount + 1;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (value > maxRepeatCount)
            cursor_.fail(begin, fmt::format("a count can be at most {} (maxRepeatCount)", maxRepeatCount), "limit");
        return value;
    }

    PatternCursor cursor_;
    std::size_t nodes_ = 0;
};

} // namespace

Regex parsePattern(std::string_view pattern) { return PatternParser(pattern).whole(); }

} // namespace ag::lexer
