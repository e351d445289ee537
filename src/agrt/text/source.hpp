#pragma once

#include <agrt/text/line_markers.hpp>
#include <agrt/text/span.hpp>

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace agrt {

class FileBytes;

/// A file that cannot be read as text. The message names the file and the cause.
struct UnreadableFile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Both count from 1. A column counts characters, not bytes.
struct LineColumn {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
};

/// The place that a diagnostic names.
struct Origin {
    std::string_view file;
    LineColumn position; ///< A line marker can make the line 0.
};

/// The text of one file, without a BOM and with CRLF and CR as LF. Copies share the text.
class Source {
public:
    Source(std::string name, std::string text);
    /// Reads a file, or standard input for "-". Throws UnreadableFile.
    static Source read(const std::string& path);
    /// The same, with bytes that are at hand.
    static Source ofFile(const std::string& path, const FileBytes& bytes);
    /// Of a text that has been through a Source, and so is taken as it is.
    static Source copyOf(std::string name, std::string_view text);
    /// The same without a copy. The text must outlive it.
    static Source viewing(std::string name, std::string_view text);
    /// Throws UnreadableFile if those bytes were mapped, and their file has been written to.
    void requireUnchanged() const;

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text(Span span) const { return text().substr(span.begin, span.size()); }
    [[nodiscard]] LineColumn position(std::uint32_t offset) const;
    /// A line, counted from 1, without its line break.
    [[nodiscard]] Span line(std::uint32_t number) const;
    /// The name and the position, or what the line markers make of them.
    [[nodiscard]] Origin origin(std::uint32_t offset) const;
    /// Earlier copies of the source do not get them.
    void setLineMarkers(MarkerFinder find);

private:
    struct Contents;
    struct Origins;
    explicit Source(std::shared_ptr<Contents> contents);
    std::shared_ptr<Contents> contents_;
    std::shared_ptr<Origins> origins_;
};

/// A span of a source that outlives it.
struct Location {
    const Source* source = nullptr;
    Span span;

    [[nodiscard]] std::string_view text() const { return source->text(span); }
    friend bool operator==(const Location&, const Location&) = default;
};

} // namespace agrt
