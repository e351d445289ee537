#include <agrt/text/source.hpp>

#include <algorithm>
#include <limits>
#include <mutex>

namespace agrt {

struct Source::Origins {
    std::mutex mutex;
    MarkerFinder find;
};

void Source::setLineMarkers(MarkerFinder find) {
    origins_ = std::make_shared<Origins>();
    origins_->find = std::move(find);
}

Origin Source::origin(std::uint32_t offset) const {
    const LineColumn at = position(offset);
    if (!origins_) return {name(), at};
    const std::lock_guard lock(origins_->mutex);
    const LineMarker* const marker = origins_->find(line(at.line).begin);
    if (marker == nullptr) return {name(), at};
    const std::uint32_t below = std::min(at.line - position(marker->end - 1).line - 1,
                                         std::numeric_limits<std::uint32_t>::max() - marker->line);
    return {marker->file ? *marker->file : name(), {marker->line + below, at.column}};
}

} // namespace agrt
