#include <agrt/lex/longest_match.hpp>

#include <agrt/text/utf8.hpp>

#include <algorithm>
#include <bit>
#include <string>

namespace agrt {
namespace {

/// Dead ends are remembered only at multiples of this offset, which trades a few repeated steps for memory.
constexpr std::uint32_t checkpointSpacing = 32;
/// Skipping a loop passes over checkpoints, but never over one at a multiple of this offset.
constexpr std::size_t longestSkip = 32 * checkpointSpacing;
constexpr std::uint32_t maxCharacterSize = 4;
constexpr Match invalidMatch{invalidToken, Match::token};

} // namespace

LongestMatch::Result LongestMatch::at(std::uint32_t begin) {
    if (begin > lastVisited_ && !visited_.empty()) visited_ = decltype(visited_)();

    LexState state = lexicon_.column(text_[begin])[lexicon_.stuck()];
    std::uint32_t position = begin + 1;
    if (state == lexicon_.stuck()) return invalid(position);

    Match best;
    std::uint32_t end = begin;
    for (;; ++steps_) {
        if (lexicon_.matches[state].form != Match::none && !splitsCharacter(position)) {
            best = lexicon_.matches[state];
            end = position;
        } else if (best.form != Match::none && isDeadEnd(position, state)) {
            break;
        }
        if (position == text_.size()) break;
        const LexState next = lexicon_.column(text_[position])[state];
        if (next >= lexicon_.firstInComment) break;
        position = next == state ? skipLoop(position + 1, state) : position + 1;
        state = next;
    }
    if (best.form == Match::none) return invalid(position);
    if (best.form == Match::opener) return nestedComment(lexicon_.comments[best.kind], end);
    return {best, end, end};
}

bool LongestMatch::skipsIn(LexState state) {
    return (state >= lexicon_.firstInComment && state < lexicon_.firstEntry) || exitsOf(state);
}

std::uint32_t LongestMatch::skipLoop(std::uint32_t position, LexState state) {
    const std::optional<StopBytes>& exits = exitsOf(state);
    if (!exits) return position;
    const std::size_t limit = (position + longestSkip - 1) / longestSkip * longestSkip;
    return static_cast<std::uint32_t>(exits->find(text_.substr(0, limit), position));
}

const std::optional<StopBytes>& LongestMatch::exitsOf(LexState state) {
    if (loops_.size() <= state) loops_.resize(state + 1);
    if (!loops_[state].isExamined) loops_[state] = examineLoop(state);
    return loops_[state].exits;
}

LongestMatch::Loop LongestMatch::examineLoop(LexState state) const {
    std::string exits;
    for (int byte = 0; byte < 256; ++byte) {
        if (lexicon_.column(byte)[state] == state) continue;
        if (byte >= 0x80 || exits.size() == StopBytes::capacity) return {true, std::nullopt};
        exits += static_cast<char>(byte);
    }
    // A state that nothing leaves can stop anywhere.
    return {true, StopBytes(exits.empty() ? std::string(1, '\0') : exits)};
}

// An earlier match ended before this one began. So if its search came by here in this state, it found nothing further.
bool LongestMatch::isDeadEnd(std::uint32_t position, LexState state) {
    if (position % checkpointSpacing != 0) return false;
    lastVisited_ = std::max(lastVisited_, position);
    return !visited_.insert(std::uint64_t{state} << 32 | position).second;
}

bool LongestMatch::splitsCharacter(std::uint32_t position) const {
    if (position == text_.size() || !continuesCharacter(text_[position])) return false;
    for (std::uint32_t back = 1; back < maxCharacterSize && back <= position; ++back) {
        const char byte = text_[position - back];
        if (continuesCharacter(byte)) continue;
        const std::uint32_t announcedSize = std::countl_one(static_cast<unsigned char>(byte));
        return back < announcedSize && announcedSize <= maxCharacterSize;
    }
    return false;
}

LongestMatch::Result LongestMatch::invalid(std::uint32_t end) const {
    while (splitsCharacter(end)) ++end;
    return {invalidMatch, end, end};
}

LongestMatch::Result LongestMatch::nestedComment(const NestedComment& comment, std::uint32_t openerEnd) {
    std::string_view rest = text_.substr(openerEnd);
    const auto take = [&](std::string_view delimiter) {
        if (rest.front() != delimiter.front() || !rest.starts_with(delimiter)) return false;
        rest.remove_prefix(delimiter.size());
        return true;
    };
    const StopBytes firstBytes(std::string{comment.opener.front(), comment.closer.front()});
    for (std::size_t depth = 1; depth > 0; ++steps_) {
        rest.remove_prefix(firstBytes.find(rest, 0));
        if (rest.empty()) return {invalidMatch, openerEnd, static_cast<std::uint32_t>(text_.size())};
        if (take(comment.closer))
            --depth;
        else if (take(comment.opener))
            ++depth;
        else
            rest.remove_prefix(1);
    }
    const auto end = static_cast<std::uint32_t>(text_.size() - rest.size());
    return {{0, Match::skip}, end, end};
}

} // namespace agrt
