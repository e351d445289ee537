#pragma once

#include "ag/parse/syntax.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::testing {

using agrt::Location;
using agrt::Span;

struct Marks {
    std::string opener = "[|";
    std::string closer = "|]";
};

/// The text that a test gives to the checker, and the way back to where it was written.
struct Program {
    std::string text;
    std::vector<Span> marks;            ///< In the order in which they open.
    Span own;                           ///< What the test itself wrote, without blanks at its ends.
    std::vector<std::uint32_t> origins; ///< For each byte, its offset in the test's file.
    Location where;

    /// Where a span of the text stands in the test's file.
    [[nodiscard]] Location locate(Span span) const;
};

/// Takes the common indentation and the marks out of a program as it was written.
Program readProgram(const syntax::Word& written, const Marks& marks, agrt::Diagnostics& diagnostics);

/// Adds another program and its marks, after a line break. Gives where it stands.
Span append(Program& program, const Program& other);

/// Puts a program in the place of the only mark of a frame.
Program enclose(Program inner, const Program& frame);

} // namespace ag::testing
