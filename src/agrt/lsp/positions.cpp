#include <agrt/lsp/positions.hpp>

#include <agrt/text/utf8.hpp>

#include <algorithm>

namespace agrt::lsp {

namespace {
std::uint32_t unitsOf(Character character) { return character.code > 0xFFFF ? 2 : 1; }
} // namespace

Positions::Positions(std::string_view text, std::uint32_t hidden) : text_(text), hidden_(hidden), last_{0, hidden} {
    // A search for one byte is many times faster than a look at each.
    for (const char mark : {'\n', '\r'}) {
        const auto before = std::ssize(starts_);
        for (std::size_t at = 0; (at = text.find(mark, at)) != std::string_view::npos; ++at)
            if (text.substr(at, 2) != "\r\n") starts_.push_back(static_cast<std::uint32_t>(at + 1));
        std::ranges::inplace_merge(starts_, starts_.begin() + before);
    }
}

std::uint32_t Positions::offsetOf(Position position) const {
    if (position.line >= starts_.size()) return static_cast<std::uint32_t>(text_.size());
    std::size_t offset = starts_[position.line];
    std::uint32_t units = position.line == 0 ? hidden_ : 0;
    while (units < position.character && offset < text_.size() && text_[offset] != '\n' && text_[offset] != '\r') {
        const Character character = firstCharacter(text_.substr(offset));
        offset += character.size;
        units += unitsOf(character);
    }
    return static_cast<std::uint32_t>(offset);
}

std::uint32_t Positions::lineOf(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin() - 1);
}

Position Positions::positionOf(std::uint32_t offset) {
    offset = std::min(offset, static_cast<std::uint32_t>(text_.size()));
    const std::uint32_t line = lineOf(offset);
    if (line != last_.line || offset < lastOffset_) {
        last_ = {line, line == 0 ? hidden_ : 0};
        lastOffset_ = starts_[line];
    }
    while (lastOffset_ < offset) {
        const Character character = firstCharacter(text_.substr(lastOffset_));
        lastOffset_ += static_cast<std::uint32_t>(character.size);
        last_.character += unitsOf(character);
    }
    return last_;
}

} // namespace agrt::lsp
