#include <agrt/project/joined_text.hpp>

namespace agrt {

CheckedFile& JoinedText::add(KnownFile& known, std::string_view text) {
    // A line break follows each file, so that an empty span at its end is not in the next.
    const std::size_t needed = text_.size() + text.size() + 1;
    if (needed > maxProjectBytes)
        throw LimitExceeded{"the files have more than the limit of " + std::to_string(maxProjectBytes / mebibyte) +
                            " MiB together"};
    // Room that is never written to costs nothing, and each move costs as much as the reading.
    constexpr std::size_t roomy = 256 * mebibyte;
    if (needed > text_.capacity()) text_.reserve(std::max(2 * needed, std::min(32 * needed, roomy)));
    const auto begin = static_cast<std::uint32_t>(text_.size());
    text_.insert(text_.end(), text.begin(), text.end());
    text_.push_back('\n');
    starts_.push_back(begin);
    const Span extent{begin, static_cast<std::uint32_t>(needed - 1)};
    return *files_.emplace_back(std::make_unique<CheckedFile>(CheckedFile{known, extent}));
}

CheckedFile& JoinedText::fileAt(std::uint32_t position) const {
    return *files_[std::ranges::upper_bound(starts_, position) - starts_.begin() - 1];
}

Source& JoinedText::sourceOf(CheckedFile& file) const {
    if (!file.source)
        file.source = Source::copyOf(file.known.name, text().substr(file.extent.begin, file.extent.size()));
    return *file.source;
}

} // namespace agrt
