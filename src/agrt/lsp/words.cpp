#include <agrt/lsp/words.hpp>

#include <cctype>
#include <filesystem>

namespace agrt::lsp {

namespace {

constexpr auto sameInAnyCase = [](char a, char b) {
    constexpr char caseBit = 'a' ^ 'A';
    return a == b || ((a ^ b) == caseBit && (a | caseBit) >= 'a' && (a | caseBit) <= 'z');
};

bool isBlank(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

} // namespace

bool startsWord(std::string_view text) {
    constexpr unsigned char lastOfAscii = 0x7F;
    const unsigned char first = text.empty() ? ' ' : text.front();
    return std::isalpha(first) != 0 || first == '_' || first > lastOfAscii;
}

bool containsInAnyCase(std::string_view text, std::string_view part) {
    return part.empty() || !std::ranges::search(text, part, sameInAnyCase).empty();
}

bool equalInAnyCase(std::string_view a, std::string_view b) { return std::ranges::equal(a, b, sameInAnyCase); }

Span trimmed(std::string_view text, Span span) {
    while (span.begin < span.end && isBlank(text[span.begin])) ++span.begin;
    while (span.begin < span.end && isBlank(text[span.end - 1])) --span.end;
    return span;
}

std::string replaced(std::string_view text, std::span<const Replacement> replacements) {
    std::string result;
    std::uint32_t done = 0;
    for (const auto& [where, by] : replacements) {
        result.append(text.substr(done, where.span.begin - done)).append(by);
        done = where.span.end;
    }
    return result.append(text.substr(done));
}

std::uint32_t shifted(std::uint32_t offset, std::span<const Replacement> replacements) {
    std::uint32_t result = offset;
    for (const auto& [where, by] : replacements) {
        if (where.span.end > offset) break;
        result += static_cast<std::uint32_t>(by.size()) - where.span.size();
    }
    return result;
}

std::string placeName(Location where) {
    const auto [line, column] = where.source->position(where.span.begin);
    return std::filesystem::path(where.source->name()).filename().string() + ':' + std::to_string(line) + ':' +
           std::to_string(column);
}

std::vector<Fold> foldsAmong(std::string_view text, std::span<const Colour> colours) {
    std::vector<Fold> folds;
    std::vector<std::uint32_t> open;
    for (const Colour& each : colours) {
        if (each.kind == "comment") folds.push_back({each.span, true});
        if (each.kind != "operator" || each.span.size() != 1) continue;
        const char mark = text[each.span.begin];
        if (mark == '(' || mark == '[' || mark == '{') open.push_back(each.span.begin);
        if ((mark != ')' && mark != ']' && mark != '}') || open.empty()) continue;
        folds.push_back({trimmed(text, {open.back(), each.span.begin})});
        open.pop_back();
    }
    return folds;
}

} // namespace agrt::lsp
