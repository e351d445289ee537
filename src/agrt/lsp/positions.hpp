#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace agrt::lsp {

/// Both count from 0, and `character` counts UTF-16 code units.
struct Position {
    std::uint32_t line = 0;
    std::uint32_t character = 0;

    friend bool operator==(Position, Position) = default;
};

/// Converts between offsets in a text and the protocol's positions. A line ends in LF, CRLF or CR.
class Positions {
public:
    /// `hidden` is how many code units the client has before the text, on its first line.
    explicit Positions(std::string_view text, std::uint32_t hidden = 0);

    /// A position beyond its line, or beyond the text, means the end of that.
    [[nodiscard]] std::uint32_t offsetOf(Position position) const;
    [[nodiscard]] std::uint32_t lineOf(std::uint32_t offset) const;
    /// Goes on from the last answer, so that many places on one long line cost one walk.
    Position positionOf(std::uint32_t offset);

private:
    std::string_view text_;
    std::uint32_t hidden_;
    std::vector<std::uint32_t> starts_{0};
    std::uint32_t lastOffset_ = 0;
    Position last_;
};

} // namespace agrt::lsp
