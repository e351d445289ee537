#include "ag/testing/program.hpp"

#include "ag/codes.hpp"

#include <fmt/format.h>

namespace ag::testing {
namespace {

constexpr auto npos = std::string_view::npos;

std::size_t commonIndentation(std::string_view text) {
    std::size_t common = npos;
    for (auto lineBreak = text.find('\n'); lineBreak != npos; lineBreak = text.find('\n', lineBreak + 1)) {
        const auto first = text.find_first_not_of(" \t", lineBreak + 1);
        if (first != npos && text[first] != '\n') common = std::min(common, first - lineBreak - 1);
    }
    return common;
}

std::uint32_t sizeOf(const std::string& text) { return static_cast<std::uint32_t>(text.size()); }

Span withoutBlanks(const std::string& text) {
    const auto first = text.find_first_not_of(" \t\n");
    if (first == npos) return {};
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(text.find_last_not_of(" \t\n") + 1)};
}

} // namespace

Location Program::locate(Span span) const {
    const auto originOf = [&](std::uint32_t offset) {
        return offset < origins.size() ? origins[offset] : where.span.end;
    };
    const auto begin = originOf(span.begin);
    return {where.source, {begin, span.size() == 0 ? begin : std::max(begin, originOf(span.end - 1) + 1)}};
}

Program readProgram(const syntax::Word& written, const Marks& marks, agrt::Diagnostics& diagnostics) {
    const std::string_view text = written.text;
    const auto indentation = text.starts_with('\n') ? commonIndentation(text) : 0;
    const auto origin = [&](std::size_t at) { return written.where.span.begin + static_cast<std::uint32_t>(at); };
    const auto unpaired = [&](std::size_t at, const std::string& mark, const std::string& partner) {
        diagnostics.push_back({{written.where.source, {origin(at), origin(at + mark.size())}},
                               SpecCode("test"),
                               fmt::format("this '{}' has no '{}'; 'marks' chooses other marks", mark, partner)});
    };

    Program program;
    program.where = written.where;
    std::vector<std::pair<std::size_t, std::size_t>> open; // The mark, and where it was written.
    for (std::size_t at = 0; at < text.size();) {
        const bool closes = text.substr(at).starts_with(marks.closer);
        // In `[|[|]`, the second bracket is what is marked.
        const bool endsMark = !open.empty() && text.substr(at + 1).starts_with(marks.closer) && marks.opener.size() > 1;
        if (closes && !open.empty()) {
            program.marks[open.back().first].end = sizeOf(program.text);
            open.pop_back();
            at += marks.closer.size();
        } else if (text.substr(at).starts_with(marks.opener) && !endsMark) {
            open.emplace_back(program.marks.size(), at);
            program.marks.push_back({sizeOf(program.text), sizeOf(program.text)});
            at += marks.opener.size();
        } else {
            if (closes) unpaired(at, marks.closer, marks.opener);
            if (at > 0 || text[at] != '\n') {
                program.text += text[at];
                program.origins.push_back(origin(at));
            }
            if (text[at++] == '\n')
                at += std::min(indentation, std::min(text.find_first_not_of(" \t", at), text.size()) - at);
        }
    }
    for (const auto& [mark, at] : open) unpaired(at, marks.opener, marks.closer);
    program.own = withoutBlanks(program.text);
    return program;
}

Span append(Program& program, const Program& other) {
    program.origins.push_back(program.origins.empty() ? program.where.span.end : program.origins.back() + 1);
    program.text += '\n';
    const std::uint32_t begin = sizeOf(program.text);
    program.text += other.text;
    program.origins.insert(program.origins.end(), other.origins.begin(), other.origins.end());
    program.where.span.end = other.where.span.end;
    for (const Span mark : other.marks) program.marks.push_back({mark.begin + begin, mark.end + begin});
    return {begin, sizeOf(program.text)};
}

Program enclose(Program inner, const Program& frame) {
    const auto hole = frame.marks.front().begin;
    const auto shift = [hole](Span& span) { span = {span.begin + hole, span.end + hole}; };
    std::ranges::for_each(inner.marks, shift);
    shift(inner.own);
    inner.text = std::string(frame.text).insert(hole, inner.text);
    inner.origins.insert(inner.origins.begin(), frame.origins.begin(), frame.origins.begin() + hole);
    inner.origins.insert(inner.origins.end(), frame.origins.begin() + hole, frame.origins.end());
    return inner;
}

} // namespace ag::testing
