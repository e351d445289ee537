#include <agrt/diagnostics/fixing.hpp>

#include <agrt/text/utf8.hpp>

namespace agrt {
namespace {

std::string_view firstLineEnd(std::string_view bytes) {
    const std::size_t at = bytes.find_first_of("\r\n");
    if (at == std::string_view::npos) return "\n";
    return bytes.substr(at, bytes.substr(at).starts_with("\r\n") ? 2 : 1);
}

/// Takes from the front the bytes that a Source holds as `count`.
std::string_view takeBytes(std::string_view& bytes, std::size_t count) {
    std::size_t size = 0;
    for (; count != 0 && size < bytes.size(); --count) size += bytes.substr(size).starts_with("\r\n") ? 2 : 1;
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
}

} // namespace

Span withBlanksAround(std::string_view text, Span span) {
    if (span.size() == 0) return span;
    const auto isBlank = [&](std::size_t at) { return text[at] == ' ' || text[at] == '\t'; };
    Span wide = span;
    while (wide.begin > 0 && isBlank(wide.begin - 1)) --wide.begin;
    while (wide.end < text.size() && isBlank(wide.end)) ++wide.end;
    const bool startsLine = wide.begin == 0 || text[wide.begin - 1] == '\n';
    const bool endsLine = wide.end == text.size() || text[wide.end] == '\n';
    if (endsLine) return {wide.begin, wide.end + (startsLine && wide.end < text.size() ? 1 : 0)};
    // One run of blanks stays, so that the neighbours do not join.
    return startsLine || wide.begin < span.begin ? Span{span.begin, wide.end} : span;
}

bool settle(Fix& fix) {
    // An insertion comes before what is replaced at the same place.
    std::ranges::stable_sort(fix.replacements, [](const Replacement& a, const Replacement& b) {
        return comesBefore(a.where, b.where) || (!comesBefore(b.where, a.where) && a.where.span.end < b.where.span.end);
    });
    const auto overlap = [](const Replacement& a, const Replacement& b) {
        return a.where.source == b.where.source && b.where.span.begin < a.where.span.end;
    };
    return !fix.replacements.empty() && std::ranges::adjacent_find(fix.replacements, overlap) == fix.replacements.end();
}

std::string withReplacements(std::string_view bytes, std::span<const Replacement> replacements) {
    const std::string_view lineEnd = firstLineEnd(bytes);
    std::string result(takeBytes(bytes, bytes.starts_with(utf8Bom) ? utf8Bom.size() : 0));
    for (std::uint32_t done = 0; const auto& [where, text] : replacements) {
        result += takeBytes(bytes, where.span.begin - done);
        takeBytes(bytes, where.span.size());
        done = where.span.end;
        for (const char& byte : text) result += byte == '\n' ? lineEnd : std::string_view(&byte, 1);
    }
    return result.append(bytes);
}

} // namespace agrt
