#include <agrt/lex/matcher.hpp>

#include <agrt/lex/limits.hpp>

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

namespace agrt {
namespace {

constexpr Match skippedText{0, Match::skip};

void refuse(Matcher::Found& found, Fault fault) {
    found.match = {invalidToken, Match::token};
    found.fault = fault;
}

bool continuesWord(char byte) {
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') || byte == '_';
}

} // namespace

Matcher::Found Matcher::next(std::uint32_t begin) {
    if (!hasQueued()) {
        const LexRule* rule = nullptr;
        const Found found = match(begin, rule);
        if (rule == nullptr || (rule->sequel != LexRule::Sequel::brackets && rule->sequel != LexRule::Sequel::pieces))
            return found;
        queue_.clear();
        taken_ = 0;
        if (rule->sequel == LexRule::Sequel::brackets) return skipBrackets(*rule, found);
        queuePieces(found);
    }
    return queue_[taken_++];
}

/// Sets `rule` if the match is special.
Matcher::Found Matcher::match(std::uint32_t begin, const LexRule*& rule) {
    const LongestMatch::Result longest = longest_.at(begin, mode_);
    Found found{longest.match, {begin, longest.end}, longest.resume};
    const std::size_t depthBefore = outerModes_.size();
    if (found.match.form == Match::special) {
        rule = &lexicon_.rules[found.match.kind];
        apply(*rule, found);
    }
    if (!regions_.empty()) leaveRegions(found);
    watchComment(depthBefore, found);
    if (found.fault != Fault::none) rule = nullptr;
    return found;
}

void Matcher::apply(const LexRule& rule, Found& found) {
    found.match = rule.match;
    if (rule.sequel == LexRule::Sequel::closer) {
        findCloser(rule, found);
    } else if (rule.sequel == LexRule::Sequel::restOfWord) {
        const std::string_view text = longest_.text();
        while (found.span.end < text.size() && continuesWord(text[found.span.end])) found.resume = ++found.span.end;
    } else if (rule.pattern != noStep && skipped_ != nullptr) {
        skipped_->push_back({found.span, rule.pattern, rule.isLineMarker});
    }
    if (found.fault == Fault::none) changeMode(rule, found);
}

void Matcher::changeMode(const LexRule& rule, Found& found) {
    switch (rule.change) {
    case ModeChange::none: return;
    case ModeChange::replace: mode_ = rule.mode; return;
    case ModeChange::pop:
        // The grammar will have something to say of a closer too many.
        if (outerModes_.size() == (regions_.empty() ? 0 : regions_.back())) return;
        mode_ = outerModes_.back();
        return outerModes_.pop_back();
    case ModeChange::push:
    case ModeChange::region: break;
    }
    if (outerModes_.size() == maxModeDepth) {
        // With a mode missing from the stack, what follows would be read in the wrong ones.
        found.resume = static_cast<std::uint32_t>(longest_.text().size());
        return refuse(found, Fault::modesTooDeep);
    }
    outerModes_.push_back(std::exchange(mode_, rule.mode));
    if (rule.change != ModeChange::region) return;
    regions_.push_back(outerModes_.size());
    longest_.narrow(found.span.end);
    found.resume = found.span.begin;
}

void Matcher::leaveRegions(Found& found) {
    while (!regions_.empty() && found.resume == longest_.text().size()) {
        const std::size_t depth = regions_.back();
        if (outerModes_.size() > depth && found.fault == Fault::none) refuse(found, Fault::cutShort);
        mode_ = outerModes_[depth - 1];
        outerModes_.resize(depth - 1);
        regions_.pop_back();
        longest_.widen();
    }
}

/// The grammar never sees a comment that is made of modes, so it could not miss the closer.
void Matcher::watchComment(std::size_t depthBefore, Found& found) {
    if (found.match.form == Match::token || outerModes_.size() < commentDepth_) {
        commentDepth_ = 0;
    } else if (commentDepth_ == 0 && outerModes_.size() > depthBefore && regions_.empty()) {
        commentOpener_ = found.span;
        commentDepth_ = outerModes_.size();
    }
    if (commentDepth_ == 0 || found.resume != size_) return;
    found.span = commentOpener_;
    refuse(found, Fault::neverClosed);
}

void Matcher::findCloser(const LexRule& rule, Found& found) {
    std::string closer(lexicon_.words[rule.firstWord]);
    closer += patterns_.group(rule.pattern, repeatedGroup, textOf(found.span)).value_or("");
    closer += lexicon_.words[rule.firstWord + 1];
    const std::string_view text = longest_.text();
    for (std::size_t from = found.span.end; from <= text.size();) {
        // Unlike string_view::find, this takes linear time whatever the closer is.
        const void* const hit = memmem(text.data() + from, text.size() - from, closer.data(), closer.size());
        if (hit == nullptr) break;
        const auto begin = static_cast<std::size_t>(static_cast<const char*>(hit) - text.data());
        const std::size_t end = begin + closer.size();
        if (rule.closerAnchor <= anchorAt(text, begin) && patterns_.allows(rule.afterCloser, text.substr(end))) {
            found.resume = found.span.end = static_cast<std::uint32_t>(end);
            return;
        }
        from = std::max(end, begin + 1);
    }
    found.resume = static_cast<std::uint32_t>(text.size());
    refuse(found, Fault::neverClosed);
}

/// Counts tokens and not characters, so a bracket in a string or a comment is none. What is not skipped is queued.
Matcher::Found Matcher::skipBrackets(const LexRule& rule, const Found& head) {
    const auto words = lexicon_.words.subspan(rule.firstWord, rule.wordCount);
    const std::string_view text(longest_.text().data(), size_);
    bool isKept = false;
    std::size_t depth = 0;
    std::optional<Found> opener;
    for (std::uint32_t position = head.resume; position < size_;) {
        const LexRule* inner = nullptr;
        const Found found = match(position, inner);
        position = found.resume;
        if (inner != nullptr && inner->sequel == LexRule::Sequel::pieces)
            queuePieces(found);
        else
            queue_.push_back(found);
        if (found.match.form != Match::token) continue;
        const std::string_view word = text.substr(found.span.begin, found.span.size());
        if (!opener && word != words[0]) return head;
        if (!opener) opener = found;
        depth += word == words[0];
        depth -= word == words[1];
        isKept |= found.match.kind == invalidToken && word != words[0] && word != words[1];
        isKept |= std::ranges::count(words.subspan(2), word) != 0;
        if (depth != 0) continue;
        if (isKept) return head;
        queue_.clear();
        return {skippedText, {head.span.begin, position}, position};
    }
    if (!opener) return head;
    queue_.clear();
    opener->resume = static_cast<std::uint32_t>(size_);
    refuse(*opener, Fault::neverClosed);
    return *opener;
}

void Matcher::queuePieces(const Found& whole) {
    const char* const text = longest_.text().data();
    for (std::uint32_t offset = whole.span.begin; offset < whole.span.end; ++offset) {
        const auto later = std::ranges::find_if(lexicon_.traits, [&](const TokenTraits& each) {
            return each.piece == text[offset] && each.pieceOf == whole.match.kind;
        });
        const Match piece{static_cast<TokenKind>(later - lexicon_.traits.begin()), Match::token};
        queue_.push_back({offset == whole.span.begin ? whole.match : piece, {offset, offset + 1}, offset + 1});
    }
}

} // namespace agrt
