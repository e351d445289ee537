#include <agrt/lex/pattern_runner.hpp>

#include <agrt/text/utf8.hpp>

#include <utility>

namespace agrt {

std::optional<std::string_view> PatternRunner::group(StepIndex pattern, GroupId group, std::string_view text) {
    wanted_ = group;
    const std::optional<Span> found = run(pattern, text, true);
    if (!found || found->end == unset) return std::nullopt;
    return text.substr(found->begin, found->size());
}

std::optional<Span> PatternRunner::run(StepIndex pattern, std::string_view text, bool isWhole) {
    seenIn_.resize(steps_.size());
    next_.clear();
    ++round_;
    follow({pattern, {unset, unset}}, text, 0);
    for (std::uint32_t position = 0; !next_.empty(); ++position) {
        std::swap(current_, next_);
        next_.clear();
        ++round_;
        const bool isAtEnd = position == text.size();
        for (const Way& way : current_) {
            const PatternStep& step = steps_[way.step];
            if (step.form == PatternStep::accept) {
                if (isAtEnd || !isWhole) return way.group;
            } else if (!isAtEnd) {
                const auto byte = static_cast<unsigned char>(text[position]);
                if (step.low <= byte && byte <= step.high) follow({step.next, way.group}, text, position + 1);
            }
        }
    }
    return std::nullopt;
}

/// Adds the steps that read a byte or accept, in order of preference.
void PatternRunner::follow(Way way, std::string_view text, std::uint32_t position) {
    for (pending_.push_back(way); !pending_.empty();) {
        way = pending_.back();
        pending_.pop_back();
        if (std::exchange(seenIn_[way.step], round_) == round_) continue;
        const PatternStep& step = steps_[way.step];
        switch (step.form) {
        case PatternStep::accept:
        case PatternStep::byte: next_.push_back(way); continue;
        case PatternStep::characterEnd:
            if (position < text.size() && continuesCharacter(text[position])) continue;
            break;
        case PatternStep::fork: pending_.push_back({step.other, way.group}); break;
        case PatternStep::openGroup:
        case PatternStep::closeGroup:
            if (step.other == wanted_)
                (step.form == PatternStep::openGroup ? way.group.begin : way.group.end) = position;
        }
        pending_.push_back({step.next, way.group});
    }
}

} // namespace agrt
