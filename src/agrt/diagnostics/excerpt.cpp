#include <agrt/diagnostics/excerpt.hpp>

#include <agrt/text/utf8.hpp>

#include <algorithm>
#include <clocale>
#include <cwchar>

namespace agrt {
namespace {

/// In bytes. A minified file is one line, and each of its messages must not repeat the file.
constexpr std::uint32_t maxExcerptBytes = 160;
constexpr std::uint32_t contextBeforeMark = 60;
constexpr std::size_t tabWidth = 4;
constexpr std::string_view ellipsis = "...";

bool isPrintable(Character character) {
    const bool control = character.code < 0x20 || (character.code >= 0x7F && character.code < 0xA0);
    return character.valid && (!control || character.code == '\t' || character.code == '\n');
}

/// Printable ASCII, which is shown as it is, a column for each byte.
bool isPlain(std::string_view text) {
    // Without an early exit, this is done a vector at a time.
    unsigned char others = 0;
    for (const char byte : text) others |= static_cast<unsigned char>(byte < ' ' || byte > '~');
    return others == 0;
}

std::size_t screenWidth(char32_t code) {
    if (code < 0x80) return 1;
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t previous = ::uselocale(utf8);
    const int width = ::wcwidth(static_cast<wchar_t>(code));
    ::uselocale(previous);
    return width < 0 ? 1 : static_cast<std::size_t>(width);
}

/// A line of a terminal, which knows how many columns it has filled.
struct ScreenLine {
    std::string& text;
    std::size_t width = 0;

    void append(std::string_view raw) {
        if (isPlain(raw)) {
            text += raw;
            width += raw.size();
            return;
        }
        const std::string shown = printable(raw);
        for (std::string_view rest = shown; !rest.empty();) {
            const Character character = firstCharacter(rest);
            const bool tab = character.code == '\t';
            const std::size_t columns = tab ? tabWidth - width % tabWidth : screenWidth(character.code);
            if (tab)
                text.append(columns, ' ');
            else
                text += rest.substr(0, character.size);
            width += columns;
            rest.remove_prefix(character.size);
        }
    }
};

Span visiblePart(std::string_view text, Span line, std::uint32_t mark) {
    if (line.size() <= maxExcerptBytes) return line;
    Span part{mark - std::min(mark - line.begin, contextBeforeMark), 0};
    part.end = part.begin + std::min(line.end - part.begin, maxExcerptBytes);
    while (part.begin < mark && continuesCharacter(text[part.begin])) ++part.begin;
    while (part.end > mark && part.end < line.end && continuesCharacter(text[part.end])) --part.end;
    return part;
}

} // namespace

void appendPrintable(std::string& out, std::string_view text) {
    if (isPlain(text)) return void(out += text);
    while (!text.empty()) {
        const Character character = firstCharacter(text);
        out += isPrintable(character) ? text.substr(0, character.size) : replacementCharacter;
        text.remove_prefix(character.size);
    }
}

std::string printable(std::string_view text) {
    std::string shown;
    appendPrintable(shown, text);
    return shown;
}

Mark appendExcerpt(std::string& out, Location where) {
    const Source& source = *where.source;
    const Span line = source.line(source.position(where.span.begin).line);
    const std::uint32_t begin = std::min(where.span.begin, line.end);
    const Span part = visiblePart(source.text(), line, begin);
    const std::uint32_t end = std::clamp(where.span.end, begin, part.end);

    if (part == line && isPlain(source.text(line))) {
        out += source.text(line);
        return {begin - line.begin, std::max<std::size_t>(end - begin, 1)};
    }
    ScreenLine screen{out};
    if (part.begin > line.begin) screen.append(ellipsis);
    screen.append(source.text({part.begin, begin}));
    const std::size_t markStart = screen.width;
    screen.append(source.text({begin, end}));
    const std::size_t markWidth = std::max<std::size_t>(screen.width - markStart, 1);
    screen.append(source.text({end, part.end}));
    if (part.end < line.end) screen.append(ellipsis);
    return {markStart, markWidth};
}

} // namespace agrt
