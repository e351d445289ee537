#include <agrt/text/source.hpp>

#include <algorithm>
#include <limits>

namespace agrt {

struct Source::Origins {
    /// Lines that are numbered on from one marker.
    struct Run {
        std::uint32_t firstLine; ///< As it lies in the text.
        std::uint32_t number;
        std::size_t file;
    };
    std::vector<std::string> files;
    std::vector<Run> runs;
};

void Source::setLineMarkers(std::vector<LineMarker> markers) {
    Origins origins{{name()}, {{1, 1, 0}}};
    for (LineMarker& marker : markers) {
        if (marker.file) origins.files.push_back(std::move(*marker.file));
        origins.runs.push_back({position(marker.end - 1).line + 1, marker.line, origins.files.size() - 1});
    }
    origins_ = std::make_shared<const Origins>(std::move(origins));
}

Origin Source::origin(std::uint32_t offset) const {
    const LineColumn at = position(offset);
    if (!origins_) return {name(), at};
    const Origins::Run& run = std::ranges::upper_bound(origins_->runs, at.line, {}, &Origins::Run::firstLine)[-1];
    const std::uint32_t below =
        std::min(at.line - run.firstLine, std::numeric_limits<std::uint32_t>::max() - run.number);
    return {origins_->files[run.file], {run.number + below, at.column}};
}

} // namespace agrt
