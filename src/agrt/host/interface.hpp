#pragma once

#include <stdexcept>
#include <string>

namespace agrt {

/// An interface is damaged, does not fit the spec, is out of date, or clashes with another. The message names it and
/// the cause.
struct BadInterface : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The top-level declarations of a checked program, in the form in which they are saved.
struct Interface {
    std::string name; ///< For messages.
    std::string bytes;

    /// Throws UnreadableFile. The contents are judged by the check that imports them.
    static Interface read(const std::string& path);
    /// Replaces the file at once or not at all. Throws UnwritableFile.
    void write(const std::string& path) const;
};

} // namespace agrt
