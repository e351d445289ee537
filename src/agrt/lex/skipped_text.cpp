#include <agrt/lex/skipped_text.hpp>

#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <charconv>
#include <map>

namespace agrt {
namespace {

/// Undoes what preprocessors do to a path: `\\`, `\"` and three octal digits. Any other backslash is itself.
std::string unescapedPath(std::string_view text) {
    std::string path;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at + 1, 3);
        unsigned char byte = 0;
        if (text[at] == '\\' && (rest.starts_with('\\') || rest.starts_with('"'))) {
            path += text[++at];
        } else if (text[at] == '\\' &&
                   std::from_chars(rest.data(), rest.data() + rest.size(), byte, 8).ptr - rest.data() == 3) {
            path += static_cast<char>(byte);
            at += 3;
        } else {
            path += text[at];
        }
    }
    return path;
}

} // namespace

class SkippedText::Search {
public:
    Search(const Lexicon& lexicon, std::string_view text)
        : groups_(lexicon.groups), text_(text), scanner_(lexicon, text, names_, &skips), patterns_(lexicon.steps) {}

    /// Finds all skips before the first token at or after the offset.
    void reach(std::uint32_t offset) {
        while (reached_ <= offset && !scanner_.done()) {
            for (const Lexeme& token : std::span(batch_).first(scanner_.scan(batch_.data()))) {
                for (; placed_ < skips.size() && skips[placed_].span.end <= token.span.begin; ++placed_)
                    skips[placed_].nextToken = token.span.begin;
                reached_ = token.span.end;
            }
        }
        for (; scanner_.done() && placed_ < skips.size(); ++placed_)
            skips[placed_].nextToken = static_cast<std::uint32_t>(text_.size());
        for (; sorted_ < skips.size(); ++sorted_)
            if (skips[sorted_].isLineMarker) markers.push_back(skips[sorted_]);
    }

    [[nodiscard]] std::span<const Skipped> placed() const { return std::span(skips).first(placed_); }

    std::optional<std::string_view> groupOf(const Skipped& skip, std::string_view name) {
        return patterns_.group(skip.pattern, idOf(name), text_.substr(skip.span.begin, skip.span.size()));
    }

    /// Nothing if its number is missing or too large.
    std::optional<LineMarker> markerOf(const Skipped& skip) {
        const std::string_view digits = groupOf(skip, lineGroup).value_or("");
        LineMarker marker{skip.span.end, 0, {}};
        if (std::from_chars(digits.data(), digits.data() + digits.size(), marker.line).ec != std::errc{})
            return std::nullopt;
        if (const auto file = groupOf(skip, fileGroup))
            marker.file = std::make_shared<std::string>(unescapedPath(*file));
        return marker;
    }

    std::vector<Skipped> skips;
    std::vector<Skipped> markers;
    /// By the end of a marker: the one that is in force after it.
    std::map<std::uint32_t, std::optional<LineMarker>> readMarkers;

private:
    [[nodiscard]] GroupId idOf(std::string_view name) const {
        return static_cast<GroupId>(std::ranges::find(groups_, name) - groups_.begin());
    }

    std::span<const std::string_view> groups_;
    std::string_view text_;
    NameTable names_;
    Scanner scanner_;
    PatternRunner patterns_;
    std::array<Lexeme, Scanner::maxBatch> batch_;
    std::uint32_t reached_ = 0;
    std::size_t placed_ = 0; ///< So many skips know their next token.
    std::size_t sorted_ = 0; ///< So many have been tried as markers.
};

SkippedText::SkippedText(const Lexicon& lexicon, std::string_view text)
    : search_(std::make_unique<Search>(lexicon, text)) {}

SkippedText::~SkippedText() = default;

std::optional<std::string> SkippedText::before(std::uint32_t token, std::string_view group) {
    search_->reach(token);
    std::optional<std::string> lines;
    for (const Skipped& skip : std::ranges::equal_range(search_->placed(), token, {}, &Skipped::nextToken))
        if (const auto text = search_->groupOf(skip, group)) (lines ? * lines += '\n' : lines.emplace()) += *text;
    return lines;
}

bool SkippedText::isMarked(std::uint32_t offset, std::string_view group) {
    search_->reach(offset);
    const auto& markers = search_->markers;
    const auto next = std::ranges::upper_bound(markers, offset, {}, [](const Skipped& skip) { return skip.span.end; });
    return next != markers.begin() && search_->groupOf(next[-1], group).has_value();
}

// Reading a marker's groups is slow, and a preprocessed file has one on every other line.
const LineMarker* SkippedText::markerBefore(std::uint32_t offset) {
    search_->reach(offset);
    const auto& markers = search_->markers;
    auto& read = search_->readMarkers;
    const auto next = std::ranges::upper_bound(markers, offset, {}, [](const Skipped& skip) { return skip.span.end; });
    // Back to one that needs no earlier one, and then forward again.
    std::vector<std::pair<const Skipped*, std::optional<LineMarker>>> passed;
    const LineMarker* last = nullptr;
    for (auto each = next; each != markers.begin();) {
        if (const auto known = read.find((--each)->span.end); known != read.end()) {
            last = known->second ? &*known->second : nullptr;
            break;
        }
        const auto& marker = passed.emplace_back(&*each, search_->markerOf(*each)).second;
        if (marker && marker->file) break;
    }
    for (; !passed.empty(); passed.pop_back()) {
        auto& [skip, marker] = passed.back();
        if (last != nullptr && !marker) marker = *last;
        if (last != nullptr && !marker->file) marker->file = last->file;
        const auto& kept = read[skip->span.end] = marker;
        last = kept ? &*kept : nullptr;
    }
    return last;
}

void readLineMarkers(const Lexicon& lexicon, Source& source) {
    if (std::ranges::none_of(lexicon.rules, &LexRule::isLineMarker)) return;
    source.setLineMarkers(
        [&lexicon, text = source.text(), skipped = std::shared_ptr<SkippedText>()](std::uint32_t offset) mutable {
            if (!skipped) skipped = std::make_shared<SkippedText>(lexicon, text);
            return skipped->markerBefore(offset);
        });
}

} // namespace agrt
