#pragma once

#include <agrt/lex/lexicon.hpp>
#include <agrt/text/source.hpp>

#include <memory>
#include <optional>
#include <string>

namespace agrt {

/// The named groups of the skips in a text: doc comments and line markers. It scans the text a second time, and only as
/// far as it is asked about, so a check that never asks pays nothing.
class SkippedText {
public:
    SkippedText(const Lexicon& lexicon, std::string_view text);
    ~SkippedText();

    /// The group's texts, a line each, in the skips directly before the token that begins at the offset.
    std::optional<std::string> before(std::uint32_t token, std::string_view group);
    /// Whether the last line marker before the offset has the group.
    bool isMarked(std::uint32_t offset, std::string_view group);
    /// See MarkerFinder.
    const LineMarker* markerBefore(std::uint32_t offset);

private:
    class Search;
    std::unique_ptr<Search> search_;
};

/// The groups that make a skip a line marker.
inline constexpr std::string_view lineGroup = "line";
inline constexpr std::string_view fileGroup = "file";
/// The group that an editor shows with a name.
inline constexpr std::string_view docGroup = "doc";

/// Gives the source the line markers that stand in it. They are read on demand, so the lexicon must outlive it.
void readLineMarkers(const Lexicon& lexicon, Source& source);

} // namespace agrt
