#pragma once

// The protocol's framing: a header with the length, a blank line, and that many bytes.

#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>

namespace agrt::lsp {

/// Far more than any document that an editor can show, and little enough to hold several copies of.
inline constexpr std::size_t maxMessageBytes = std::size_t{64} << 20U;

/// The next message can still be read.
struct BadFrame : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Nothing at the end of the input. Throws BadFrame.
std::optional<std::string> readMessage(std::istream& in);
/// An editor can hold half of a UTF-16 pair, which a JSON parser refuses. This puts U+FFFD in its place, which is as
/// long, so that positions stay right.
std::string withoutLoneSurrogates(std::string json);

void writeMessage(std::ostream& out, const std::string& content);

} // namespace agrt::lsp
