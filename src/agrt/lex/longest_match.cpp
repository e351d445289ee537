#include <agrt/lex/longest_match.hpp>

#include <agrt/text/utf8.hpp>

#include <algorithm>
#include <bit>
#include <string>
#include <utility>

namespace agrt {
namespace {

/// Dead ends are remembered only at multiples of this offset, which trades a few repeated steps for memory.
constexpr std::uint32_t checkpointSpacing = 32;
/// Skipping a loop passes over checkpoints, but never over one at a multiple of this offset.
constexpr std::size_t maxSkipBytes = 32 * checkpointSpacing;
constexpr std::uint32_t maxCharacterSize = 4;
constexpr Match invalidMatch{invalidToken, Match::token};

} // namespace

LongestMatch::Result LongestMatch::at(std::uint32_t begin, LexState mode) {
    if (begin > lastVisited_ && !visited_.empty()) visited_ = decltype(visited_)();

    LexState state = lexicon_.column(text_[begin])[mode];
    std::uint32_t position = begin + 1;
    if (state == lexicon_.stuck()) return invalid(position);

    Match best;
    std::uint32_t end = begin;
    for (;; ++steps_) {
        Match match = lexicon_.matches[state];
        if (match.form == Match::special) match = choose(match, {begin, position});
        if (match.form != Match::none && !splitsCharacter(position)) {
            best = match;
            end = position;
        } else if (best.form != Match::none && isDeadEnd({begin, position}, state)) {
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

Match LongestMatch::choose(Match special, Span span) {
    for (const std::uint16_t* choice = &lexicon_.choices[special.kind]; *choice != noRule; ++choice) {
        const LexRule& rule = lexicon_.rules[*choice];
        if (rule.anchor <= anchorAt(text_, span.begin) && patterns_.allows(rule.ahead, text_.substr(span.end)))
            return {*choice, Match::special};
    }
    return {};
}

void LongestMatch::narrow(std::uint32_t end) {
    outer_.push_back({text_, std::exchange(visited_, {}), lastVisited_});
    text_ = text_.substr(0, end);
}

void LongestMatch::widen() {
    text_ = outer_.back().text;
    visited_ = std::move(outer_.back().visited);
    lastVisited_ = outer_.back().lastVisited;
    outer_.pop_back();
}

bool LongestMatch::skipsIn(LexState state) {
    return (state >= lexicon_.firstInComment && state < lexicon_.firstEntry) || exitsOf(state);
}

std::uint32_t LongestMatch::skipLoop(std::uint32_t position, LexState state) {
    const std::optional<StopBytes>& exits = exitsOf(state);
    if (!exits) return position;
    const std::size_t limit = (position + maxSkipBytes - 1) / maxSkipBytes * maxSkipBytes;
    return static_cast<std::uint32_t>(exits->find(text_.substr(0, limit), position));
}

const std::optional<StopBytes>& LongestMatch::exitsOf(LexState state) {
    if (examined_.empty()) examined_.resize(lexicon_.matches.size());
    if (examined_[state] == 0) {
        exits_.push_back(examineLoop(state));
        examined_[state] = static_cast<LexState>(exits_.size());
    }
    return exits_[examined_[state] - 1];
}

std::optional<StopBytes> LongestMatch::examineLoop(LexState state) const {
    // What a look-ahead says differs from one place in the loop to the next.
    if (const Match match = lexicon_.matches[state]; match.form == Match::special)
        for (const std::uint16_t* choice = &lexicon_.choices[match.kind]; *choice != noRule; ++choice)
            if (lexicon_.rules[*choice].ahead.pattern != noStep) return std::nullopt;
    std::string exits;
    for (int byte = 0; byte < 256; ++byte) {
        if (lexicon_.column(byte)[state] == state) continue;
        if (byte >= 0x80 || exits.size() == StopBytes::capacity) return std::nullopt;
        exits += static_cast<char>(byte);
    }
    // A state that nothing leaves can stop anywhere.
    return StopBytes(exits.empty() ? std::string(1, '\0') : exits);
}

// An earlier match ended before this one began. So if its search came by here in this state, it found nothing further.
bool LongestMatch::isDeadEnd(Span span, LexState state) {
    if (span.end % checkpointSpacing != 0) return false;
    lastVisited_ = std::max(lastVisited_, span.end);
    const auto anchor = static_cast<std::uint64_t>(anchorAt(text_, span.begin));
    return !visited_.insert(anchor << 48 | std::uint64_t{state} << 32 | span.end).second;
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
