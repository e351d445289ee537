#include <agrt/text/source.hpp>

#include <algorithm>
#include <limits>
#include <mutex>

namespace agrt {

struct Source::Origins {
    /// Lines that are numbered on from one marker.
    struct Run {
        std::uint32_t firstLine; ///< As it lies in the text.
        std::uint32_t number;
        std::size_t file;
    };
    std::function<std::vector<LineMarker>(std::string_view)> find;
    std::once_flag found;
    std::vector<std::string> files;
    std::vector<Run> runs;
};

void Source::setLineMarkers(std::function<std::vector<LineMarker>(std::string_view text)> find) {
    origins_ = std::make_shared<Origins>();
    origins_->find = std::move(find);
}

Origin Source::origin(std::uint32_t offset) const {
    const LineColumn at = position(offset);
    if (!origins_) return {name(), at};
    std::call_once(origins_->found, [&] {
        std::vector<std::string>& files = origins_->files = {name()};
        origins_->runs = {{1, 1, 0}};
        for (LineMarker& marker : origins_->find(text())) {
            if (marker.file) files.push_back(std::move(*marker.file));
            origins_->runs.push_back({position(marker.end - 1).line + 1, marker.line, files.size() - 1});
        }
    });
    const Origins::Run& run = std::ranges::upper_bound(origins_->runs, at.line, {}, &Origins::Run::firstLine)[-1];
    const std::uint32_t below =
        std::min(at.line - run.firstLine, std::numeric_limits<std::uint32_t>::max() - run.number);
    return {origins_->files[run.file], {run.number + below, at.column}};
}

} // namespace agrt
