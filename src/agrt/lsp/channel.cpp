#include <agrt/lsp/channel.hpp>

#include <cctype>
#include <charconv>
#include <istream>
#include <ostream>

namespace agrt::lsp {

namespace {

/// In lower case, and only the end of a very long one.
std::optional<std::string> readHeaderLine(std::istream& in) {
    constexpr std::size_t maxKeptBytes = 1024;
    std::string line;
    for (char byte = 0; in.get(byte);) {
        if (byte == '\n') return line;
        if (line.size() == 2 * maxKeptBytes) line.erase(0, maxKeptBytes);
        if (byte != '\r' && byte != ' ') line += static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    }
    return std::nullopt;
}

/// The field may stand anywhere in the line, since what is left of a badly framed message comes before it.
std::optional<std::streamsize> lengthIn(std::string_view line) {
    constexpr std::string_view field = "content-length:";
    const std::size_t at = line.rfind(field);
    if (at == std::string_view::npos) return std::nullopt;
    std::streamsize length = 0;
    const auto [end, error] = std::from_chars(line.data() + at + field.size(), line.data() + line.size(), length);
    return error == std::errc() && end == line.data() + line.size() && length >= 0 ? std::optional(length)
                                                                                   : std::nullopt;
}

/// The code unit of the `\uXXXX` that the text starts with, or 0.
unsigned escapedUnit(std::string_view text) {
    unsigned unit = 0;
    if (text.size() >= 6 && text.starts_with("\\u")) std::from_chars(&text[2], &text[2] + 4, unit, 16);
    return unit;
}

} // namespace

std::string withoutLoneSurrogates(std::string json) {
    constexpr std::string_view replacement = "\\uFFFD";
    constexpr unsigned high = 0xD800, low = 0xDC00, halfMask = 0xFC00;
    const auto halfAt = [&](std::size_t at) { return escapedUnit(std::string_view(json).substr(at)) & halfMask; };
    for (std::size_t at = 0; (at = json.find('\\', at)) != std::string::npos; at += 2) {
        if (halfAt(at) == high && halfAt(at + replacement.size()) == low)
            at += replacement.size();
        else if (halfAt(at) == high || halfAt(at) == low)
            json.replace(at, replacement.size(), replacement);
    }
    return json;
}

std::optional<std::string> readMessage(std::istream& in) {
    std::optional<std::streamsize> length;
    std::optional<std::string> line;
    while ((line = readHeaderLine(in)) && !line->empty())
        if (const auto stated = lengthIn(*line)) length = stated;
    if (!line) return std::nullopt;
    if (!length) throw BadFrame("the header has no valid Content-Length");
    if (static_cast<std::size_t>(*length) > maxMessageBytes) {
        in.ignore(*length);
        throw BadFrame("the message is longer than the limit of " + std::to_string(maxMessageBytes >> 20U) + " MiB");
    }
    std::string content(static_cast<std::size_t>(*length), '\0');
    if (!in.read(content.data(), *length)) return std::nullopt;
    return content;
}

void writeMessage(std::ostream& out, const std::string& content) {
    out << "Content-Length: " + std::to_string(content.size()) + "\r\n\r\n" + content << std::flush;
}

} // namespace agrt::lsp
