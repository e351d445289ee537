#include <agrt/primitives/text_pieces.hpp>

#include <agrt/contents/made_text.hpp>
#include <agrt/primitives/lists.hpp>
#include <agrt/text/utf8.hpp>

#include <boost/container/small_vector.hpp>
#include <boost/locale/utf.hpp>

namespace agrt::primitive {

namespace {

/// Room for a name, without allocating.
using Characters = boost::container::small_vector<char, 128>;

bool isAscii(std::string_view text) {
    char all = 0;
    for (const char each : text) all |= each;
    return (all & 0x80) == 0;
}

std::uint32_t countCharacters(std::string_view text) {
    if (isAscii(text)) return static_cast<std::uint32_t>(text.size());
    std::uint32_t count = 0;
    for (; !text.empty(); ++count) text.remove_prefix(firstCharacter(text).size);
    return count;
}

std::string_view afterCharacters(std::string_view text, std::uint32_t count) {
    for (; count > 0; --count) text.remove_prefix(firstCharacter(text).size);
    return text;
}

void addPiece(Check& c, List<Text>& pieces, std::string_view piece) {
    pieces.append(c.scratch) = makeText(c, c.texts, piece);
}

/// Visits what lies between the separators. An empty separator lies between all characters.
template <class Visit>
void forEachPiece(std::string_view text, std::string_view separator, const Visit& visit) {
    while (!text.empty()) {
        const std::size_t size = separator.empty() ? firstCharacter(text).size : text.find(separator);
        if (size == std::string_view::npos) break;
        visit(text.substr(0, size));
        text.remove_prefix(size + separator.size());
    }
    if (!separator.empty()) visit(text);
}

/// Joins texts, and stops before it takes more memory than one may have.
class Joiner {
public:
    explicit Joiner(std::string_view separator) : separator_(separator) {}

    void add(std::string_view piece) {
        const std::string_view separator = std::exchange(isFirst_, false) ? "" : separator_;
        const std::size_t size = text_.size();
        allowText(size + separator.size() + piece.size());
        text_.resize(size + separator.size() + piece.size(), boost::container::default_init);
        std::ranges::copy(piece, std::ranges::copy(separator, text_.data() + size).out);
    }
    Text finish(Check& c) const { return makeText(c, c.texts, {text_.data(), text_.size()}); }

private:
    std::string_view separator_;
    Characters text_;
    bool isFirst_ = true;
};

Text withCaseChanged(Check& c, Text text, char first, char last) {
    const auto changes = [&](char each) { return first <= each && each <= last; };
    const std::string_view old = c.texts.view(text);
    if (std::ranges::none_of(old, changes)) return text;
    Characters changed(old.begin(), old.end());
    for (char& each : changed) each ^= changes(each) ? 'a' - 'A' : 0;
    return makeText(c, c.texts, {changed.data(), changed.size()});
}

/// In a name, one pass without branches is quicker than a search for each piece.
Text without(Check& c, Text text, char dropped) {
    const std::string_view whole = c.texts.view(text);
    Characters kept(whole.size(), boost::container::default_init);
    char* const start = kept.data();
    std::size_t size = 0;
    for (const char each : whole) {
        start[size] = each;
        size += each != dropped;
    }
    return size == whole.size() ? text : makeText(c, c.texts, {start, size});
}

template <class Holds>
Bool relateTexts(Check& c, Text a, Text b, const Holds& holds) {
    return a.isError() || b.isError() ? Bool{} : Bool::of(holds(c.texts.view(a), c.texts.view(b)));
}

const PatternInfo& patternOf(const Check& c, PatternNumber number) {
    return c.language.patterns[Int{number.bits}.value()];
}

} // namespace

Int textLength(Check& c, Text text) { return text.isError() ? Int{} : Int::of(countCharacters(c.texts.view(text))); }

Text sliceText(Check& c, Text text, Int from, Int to) {
    if (text.isError() || from.isError() || to.isError()) return {};
    const std::string_view whole = c.texts.view(text);
    const std::uint32_t count = countCharacters(whole);
    const Span places = placesBetween(c, from, to, count);
    if (count == whole.size()) return makeText(c, c.texts, whole.substr(places.begin, places.size()));
    const std::string_view rest = afterCharacters(whole, places.begin);
    return makeText(c, c.texts, rest.substr(0, rest.size() - afterCharacters(rest, places.size()).size()));
}

List<Int> codePoints(Check& c, Text text) {
    auto codes = text.isError() ? List<Int>{} : List<Int>::empty();
    forEachPiece(c.texts.view(text), "",
                 [&](std::string_view each) { codes.append(c.scratch) = Int::of(firstCharacter(each).code); });
    return codes;
}

List<Int> bytesOf(Check& c, Text text) {
    auto bytes = text.isError() ? List<Int>{} : List<Int>::empty();
    for (const unsigned char each : c.texts.view(text)) bytes.append(c.scratch) = Int::of(each);
    return bytes;
}

Text fromCodePoints(Check& c, Here here, List<Int> codes) {
    namespace utf = boost::locale::utf;
    if (codes.isError() || std::ranges::any_of(codes, &Int::isError)) return {};
    std::string text;
    for (const Int each : codes) {
        const auto code = static_cast<utf::code_point>(each.value());
        if (code != each.value() || !utf::is_valid_codepoint(code)) {
            c.reporter.ruleFailed(here.span(), "a number is not the code point of a character");
            return {};
        }
        utf::utf_traits<char>::encode(code, std::back_inserter(text));
    }
    return makeText(c, c.texts, text);
}

Text toLower(Check& c, Text text) { return withCaseChanged(c, text, 'A', 'Z'); }
Text toUpper(Check& c, Text text) { return withCaseChanged(c, text, 'a', 'z'); }

Text replaceAll(Check& c, Text text, Text old, Text replacement) {
    if (text.isError() || old.isError() || replacement.isError()) return {};
    const std::string_view whole = c.texts.view(text);
    if (c.texts.view(old).size() == 1 && c.texts.view(replacement).empty())
        return without(c, text, c.texts.view(old)[0]);
    if (whole.find(c.texts.view(old)) == std::string_view::npos) return text;
    Joiner joiner(c.texts.view(replacement));
    forEachPiece(whole, c.texts.view(old), [&](std::string_view piece) { joiner.add(piece); });
    return joiner.finish(c);
}

List<Text> splitText(Check& c, Text text, Text separator) {
    if (text.isError() || separator.isError()) return {};
    auto pieces = List<Text>::empty();
    forEachPiece(c.texts.view(text), c.texts.view(separator),
                 [&](std::string_view piece) { addPiece(c, pieces, piece); });
    return pieces;
}

Text joinTexts(Check& c, List<Text> texts, Text separator) {
    if (texts.isError() || separator.isError() || std::ranges::any_of(texts, &Text::isError)) return {};
    if (texts.size() == 1) return texts[0];
    Joiner joiner(c.texts.view(separator));
    for (const Text each : texts) joiner.add(c.texts.view(each));
    return joiner.finish(c);
}

Text concatenate(Check& c, Text front, Text back) {
    if (front.isError() || back.isError()) return {};
    return makeText(c, c.texts, std::string(c.texts.view(front)).append(c.texts.view(back)));
}

Bool textPrecedes(Check& c, Text a, Text b) { return relateTexts(c, a, b, std::less()); }

Bool startsWith(Check& c, Text text, Text part) {
    return relateTexts(c, text, part, [](auto whole, auto start) { return whole.starts_with(start); });
}

Bool endsWith(Check& c, Text text, Text part) {
    return relateTexts(c, text, part, [](auto whole, auto end) { return whole.ends_with(end); });
}

Bool containsText(Check& c, Text text, Text part) {
    return relateTexts(c, text, part, [](auto whole, auto inner) { return whole.find(inner) != whole.npos; });
}

Bool matchesPattern(Check& c, Text text, PatternNumber pattern) {
    const PatternInfo& automaton = patternOf(c, pattern);
    std::uint32_t state = automaton.start;
    for (const char each : c.texts.view(text))
        if (state = automaton.next(state, each); state == PatternInfo::dead) break;
    return text.isError() ? Bool{} : Bool::of(automaton.accepts[state] != 0);
}

List<Text> findAll(Check& c, Text text, PatternNumber pattern) {
    if (text.isError()) return {};
    const PatternInfo& automaton = patternOf(c, pattern);
    const std::string_view whole = c.texts.view(text);
    auto found = List<Text>::empty();
    // A try that meets an earlier one in the same state would fail as that did. Else /a*b/ would take quadratic time.
    boost::container::small_vector<std::uint32_t, 32> statesBefore(whole.size());
    for (std::size_t begin = 0; begin < whole.size();) {
        std::size_t end = begin;
        std::uint32_t state = automaton.start;
        for (std::size_t at = begin; at < whole.size(); ++at) {
            state = automaton.next(state, whole[at]);
            if (state == PatternInfo::dead || std::exchange(statesBefore[at], state) == state) break;
            if (automaton.accepts[state] != 0) end = at + 1;
        }
        if (end != begin) addPiece(c, found, whole.substr(begin, end - begin));
        begin = end != begin ? end : begin + firstCharacter(whole.substr(begin)).size;
    }
    return found;
}

} // namespace agrt::primitive
