#include "ag/testing/marks.hpp"

#include "ag/codes.hpp"

#include <fmt/format.h>

#include <charconv>

namespace ag::testing {

std::vector<Expectation> assignMarks(const std::vector<syntax::Expectation>& written, const Program& program,
                                     agrt::Diagnostics& diagnostics) {
    const auto& marks = program.marks;
    std::vector<bool> named(marks.size());
    const auto numbered = [&](const syntax::Word& digits) -> std::optional<Span> {
        if (digits.text.empty()) return std::nullopt;
        std::size_t number = 0;
        std::from_chars(digits.text.data(), digits.text.data() + digits.text.size(), number);
        if (number == 0 || number > marks.size()) {
            diagnostics.push_back(
                {digits.where, SpecCode("test"), fmt::format("the program has no mark {}", digits.text)});
            return std::nullopt;
        }
        named[number - 1] = true;
        return marks[number - 1];
    };

    std::vector<Expectation> expectations;
    for (const auto& each : written) {
        expectations.push_back({each, numbered(each.mark), numbered(each.declaration).value_or(Span{}), {}});
        for (const auto& note : each.notes) expectations.back().noteSpans.push_back(numbered(note.mark));
    }

    std::vector<Span> free;
    for (std::size_t index = 0; index < marks.size(); ++index)
        if (!named[index]) free.push_back(marks[index]);
    std::size_t taken = 0;
    for (auto& expectation : expectations)
        if (expectation.written.mark.text.empty() && !marks.empty())
            expectation.span = taken < free.size() ? free[taken++] : free.empty() ? marks.back() : free.back();
    for (; taken < free.size(); ++taken)
        diagnostics.push_back({program.locate(free[taken]), SpecCode("test"), "no expectation is about this mark"});
    return expectations;
}

} // namespace ag::testing
