#include "ag/lexer/parse_pattern.hpp"

#include "ag/lexer/character_set.hpp"
#include "ag/lexer/join_parts.hpp"
#include "ag/lexer/limits.hpp"
#include "ag/lexer/parse_character.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>
#include <utility>

namespace ag::lexer {
namespace {

constexpr std::string_view repeaters = "?*+{";
constexpr std::string_view nameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

std::size_t nodeCount(const Regex& regex) {
    std::size_t count = 1;
    for (const Regex& part : regex.parts) count += nodeCount(part);
    return count;
}

class PatternParser {
public:
    explicit PatternParser(std::string_view pattern) : cursor_(pattern) {}

    Pattern whole() {
        std::vector<Regex> plain;
        do {
            Branch next = branch();
            if (next.anchor == agrt::Anchor::anywhere && !next.closer && !next.ahead)
                plain.push_back(std::move(next.regex));
            else
                result_.branches.push_back(std::move(next));
        } while (cursor_.take("|"));
        if (cursor_.take(")")) cursor_.fail(cursor_.position() - 1, "this ')' closes no group; write \\) to match it");
        if (!plain.empty()) result_.branches.push_back({oneOf(std::move(plain))});
        return std::move(result_);
    }

private:
    static Regex oneOf(std::vector<Regex> options) {
        return options.size() == 1 ? std::move(options.front()) : Regex::choice(std::move(options));
    }

    [[nodiscard]] bool sees(std::string_view text) const { return cursor_.rest().starts_with(text); }
    [[nodiscard]] bool seesEnd() const { return cursor_.atEnd() || cursor_.seesOneOf("|)"); }
    [[nodiscard]] bool seesContext() const { return sees("$") || sees("(?=") || sees("(?!"); }
    [[nodiscard]] bool seesReference() const {
        return sees("\\") && cursor_.rest().size() > 1 && cursor_.rest()[1] >= '1' && cursor_.rest()[1] <= '9';
    }

    Branch branch() {
        Branch result;
        if (cursor_.take("\\A"))
            result.anchor = agrt::Anchor::textStart;
        else if (cursor_.take("^"))
            result.anchor = agrt::Anchor::lineStart;
        const std::size_t earlierGroups = result_.groups.size();
        std::vector<PatternPart> parts;
        while (!seesEnd() && !seesContext() && !result.closer) {
            if (sees(".*?")) result.closer = closer(earlierGroups);
            if (!result.closer) parts.push_back(part(0));
        }
        result.regex = joinParts(std::move(parts));
        if (!seesContext()) return result;
        const std::uint32_t begin = cursor_.position();
        result.ahead = context();
        if (!seesEnd()) misplacedContext(begin);
        return result;
    }

    Context context() {
        const std::uint32_t begin = cursor_.position();
        if (cursor_.take("$")) return {Regex::oneOf(~ByteSet().set('\n')), true};
        const bool isNegative = sees("(?!");
        cursor_.advance(3);
        Regex regex = enclosed(begin, 1);
        if (!regex.isBounded())
            cursor_.fail(begin, "a look-ahead must have a greatest length; write a count such as {0,80} for * or +");
        return {std::move(regex), isNegative};
    }

    [[noreturn]] void misplacedContext(std::uint32_t begin) const {
        cursor_.fail(begin, "a look-ahead or '$' must end the pattern, or one of its outermost alternatives");
    }

    /// Reads `.*?` and the rest, if that is plain text around a reference to a group. Otherwise it reads nothing.
    std::optional<Closer> closer(std::size_t earlierGroups) {
        const PatternCursor start = cursor_;
        cursor_.advance(3);
        Closer result{cursor_.take("^") ? agrt::Anchor::lineStart : agrt::Anchor::anywhere, plainText(), 0, ""};
        if (!seesReference()) {
            cursor_ = start;
            return std::nullopt;
        }
        const std::uint32_t begin = cursor_.position();
        result.group = cursor_.rest()[1] - '0';
        cursor_.advance(2);
        if (std::cmp_less_equal(result.group, earlierGroups) || result.group > std::ssize(result_.groups))
            cursor_.fail(begin, fmt::format("this alternative has no group {} before here", result.group));
        result.after = plainText();
        if (!seesEnd() && !seesContext()) misplacedReference(begin);
        return result;
    }

    std::string plainText() {
        std::string text;
        while (!seesEnd() && !seesReference() && !cursor_.seesOneOf("(^$") && !cursor_.seesOneOf(repeaters)) {
            PatternCursor after = cursor_;
            const std::optional<std::string> character = parseCharacter(after).onlyText();
            if (!character) break;
            text += *character;
            cursor_ = after;
        }
        return text;
    }

    [[noreturn]] void misplacedReference(std::uint32_t begin) const {
        cursor_.fail(begin, "a group can be repeated only in a closer: after .*? and with plain text around it, as in "
                            "\\[(=*)\\[.*?\\]\\1\\]");
    }

    Regex choice(int depth) {
        std::vector<Regex> options;
        do {
            std::vector<PatternPart> parts;
            while (!seesEnd()) parts.push_back(part(depth));
            options.push_back(joinParts(std::move(parts)));
        } while (cursor_.take("|"));
        return oneOf(std::move(options));
    }

    PatternPart part(int depth) {
        const std::uint32_t begin = cursor_.position();
        const bool isDot = sees(".");
        Regex regex = repeated(atom(depth));
        // Whoever writes /\*.*?\*/ means a comment of any number of lines.
        if (isDot && regex.isLazy) regex.parts.front() = CharacterSet().complement().encode();
        return {std::move(regex), {begin, cursor_.position()}};
    }

    Regex atom(int depth) {
        const std::uint32_t begin = cursor_.position();
        if (seesContext()) {
            cursor_.advance(sees("$") ? 1 : 3);
            misplacedContext(begin);
        }
        if (seesReference()) {
            cursor_.advance(2);
            misplacedReference(begin);
        }
        if (cursor_.take("(")) return group(begin, depth + 1);
        if (const auto sign = cursor_.takeWhile(repeaters, 1); !sign.empty())
            cursor_.fail(begin, fmt::format("'{0}' has nothing to repeat; write \\{0} to match it", sign));
        if (cursor_.take("^") || cursor_.take("\\A"))
            cursor_.fail(begin, "an anchor must start the pattern, or one of its outermost alternatives");
        Regex character = parseCharacter(cursor_);
        nodes_ += nodeCount(character);
        if (nodes_ > maxPatternNodes)
            cursor_.fail(begin, fmt::format("this pattern has more than {} parts (maxPatternNodes)", maxPatternNodes),
                         "limit");
        return character;
    }

    Regex group(std::uint32_t begin, int depth) {
        if (cursor_.take("?:")) return enclosed(begin, depth);
        std::string_view name;
        if (cursor_.take("?")) {
            if (cursor_.take("<")) name = cursor_.takeWhile(nameCharacters);
            if (name.empty() || !cursor_.take(">")) cursor_.fail(begin, "patterns have no look-behind or flags");
        }
        result_.groups.emplace_back(name);
        Regex result{Regex::Form::group, {}, {}, static_cast<int>(result_.groups.size())};
        result.parts.push_back(enclosed(begin, depth));
        return result;
    }

    Regex enclosed(std::uint32_t begin, int depth) {
        if (depth > maxPatternDepth)
            cursor_.fail(begin, fmt::format("groups nest more than {} deep (maxPatternDepth)", maxPatternDepth),
                         "limit");
        Regex inner = choice(depth);
        if (!cursor_.take(")")) throw BadPattern{{begin, begin + 1}, "this '(' is never closed"};
        return inner;
    }

    Regex repeated(Regex part) {
        if (!cursor_.seesOneOf(repeaters)) return part;
        const std::uint32_t begin = cursor_.position();
        const auto [min, max] = bounds();
        Regex result = Regex::repeat(std::move(part), min, max);
        result.isLazy = cursor_.take("?");
        if (!cursor_.takeWhile(repeaters, 1).empty())
            cursor_.fail(begin, "a repetition needs parentheses to be repeated again");
        return result;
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
    Pattern result_;
    std::size_t nodes_ = 0;
};

} // namespace

Pattern parsePattern(std::string_view pattern) { return PatternParser(pattern).whole(); }

} // namespace ag::lexer
