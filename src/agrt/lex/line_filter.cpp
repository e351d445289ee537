#include <agrt/lex/line_filter.hpp>

#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <utility>

namespace agrt {
namespace {

constexpr std::int8_t rare = 2;
constexpr std::uint32_t tabStop = 8;

} // namespace

Indentation Indentation::at(std::string_view text, std::uint32_t offset) {
    std::size_t position = offset;
    while (position > 0 && text[position - 1] == ' ') --position;
    if (position == 0 || text[position - 1] == '\n') {
        const auto spaces = static_cast<std::uint32_t>(offset - position);
        return {spaces, spaces};
    }
    Indentation result;
    for (position = text.rfind('\n', position - 1) + 1; position < offset; ++position) {
        const char blank = text[position];
        if (blank == '\f')
            result = {};
        else if (blank == ' ' || blank == '\t')
            result = {blank == ' ' ? result.wide + 1 : (result.wide / tabStop + 1) * tabStop, result.narrow + 1};
        else
            break;
    }
    return result;
}

LineFilter::LineFilter(const Lexicon& lexicon, std::string_view text, int nonterminal)
    : traits_(lexicon.traits), kinds_(lexicon.lines), text_(text),
      endsLastLine_(!std::ranges::binary_search(lexicon.withinLine, nonterminal)),
      inbox_(std::make_unique_for_overwrite<std::byte[]>(Scanner::maxBatch * sizeof(Lexeme))) {
    for (const TokenTraits& traits : traits_) nesting_.push_back(traits.resuming != 0 ? rare : traits.nesting);
    if (kinds_.joiner != endOfFile) nesting_[kinds_.joiner] = rare;
}

// Most tokens are only copied, with no branch on whether they are brackets.
Lexeme* LineFilter::filter(std::span<const Lexeme> tokens, Lexeme* output) {
    const std::int8_t* const nesting = nesting_.data();
    const Lexeme* const end = tokens.data() + tokens.size();
    for (const Lexeme* token = tokens.data(); token != end;) {
        const Lexeme* const first = token;
        const std::uint32_t nextBreak = nextBreak_;
        std::int32_t depth = depth_;
        for (; token != end && token->span.begin < nextBreak && nesting[token->kind] != rare; ++token) {
            depth += nesting[token->kind];
            *output++ = *token;
        }
        depth_ = depth;
        if (token != first) {
            last_ = token[-1];
            gapBegin_ = last_.span.end;
        }
        if (token == end) break;
        output_ = output;
        takeRare(*token++);
        output = output_;
    }
    return output;
}

/// A token that may be the first on its line, or is a joiner or a bracket that resumes the layout.
void LineFilter::takeRare(const Lexeme& token) {
    const std::uint32_t begin = token.span.begin;
    depth_ = std::max(depth_, 0);
    if (depth_ == 0) {
        // The break that was found may lie inside a token.
        if (nextBreak_ < gapBegin_) nextBreak_ = lineBreakFrom(gapBegin_);
        const bool isAtMargin = lineAt_ && anchorAt(text_, *lineAt_) != Anchor::anywhere;
        if (nextBreak_ < begin || isAtMargin) lineAt_ = begin;
    }
    gapBegin_ = token.span.end;
    if (token.kind == kinds_.joiner) {
        nextBreak_ = 0;
        return;
    }
    if (lineAt_) startLine(token, *std::exchange(lineAt_, std::nullopt));
    if (nextBreak_ < gapBegin_) nextBreak_ = lineBreakFrom(gapBegin_);
    *output_++ = last_ = token;

    const TokenTraits& traits = traits_[token.kind];
    depth_ += traits.nesting;
    if (traits.resuming > 0) {
        outerDepths_.push_back(std::exchange(depth_, 0));
    } else if (traits.resuming < 0 && !outerDepths_.empty()) {
        depth_ = outerDepths_.back();
        outerDepths_.pop_back();
    }
}

std::uint32_t LineFilter::lineBreakFrom(std::uint32_t offset) const {
    return static_cast<std::uint32_t>(std::min(text_.find('\n', offset), text_.size()));
}

void LineFilter::startLine(const Lexeme& token, std::uint32_t lineAt) {
    if (last_.kind != endOfFile) {
        if (!traits_[last_.kind].endsLine || traits_[token.kind].continuesLine) return;
        addAfterLast(kinds_.end);
    }
    if (kinds_.indent == endOfFile) return;
    const Indentation indentation = Indentation::at(text_, lineAt);
    if (indentation.wide > levels_.back().indentation.wide)
        indentTo(indentation, token);
    else
        dedentTo(indentation, token);
}

void LineFilter::indentTo(Indentation indentation, const Lexeme& token) {
    const Level outer = levels_.back();
    if (levels_.size() > maxIndentLevels) {
        if (!std::exchange(isTooDeep_, true)) addFault(Fault::indentedTooDeep, token);
        return;
    }
    const bool isMixed = indentation.narrow <= outer.indentation.narrow;
    if (isMixed) addFault(Fault::mixedTabs, token);
    const Fault doubt = isMixed || indentation.wide == outer.former.wide ? Fault::doubtfulIndent : Fault::none;
    *output_++ = {{token.span.begin, token.span.begin}, 0, kinds_.indent, doubt};
    levels_.push_back({indentation, indentation});
}

/// A line that is on no open level is taken to be on the nearest, which then has two indentations:
///
///     if a:
///         b
///        c     reported, and taken to be under `if a`
///         d    fine, and so would be a line under `c`
void LineFilter::dedentTo(Indentation indentation, const Lexeme& token) {
    const std::uint32_t column = indentation.wide;
    const auto isOn = [&](const Level& level) {
        return column == level.indentation.wide || column == level.former.wide;
    };
    while (!isOn(levels_.back()) && levels_.size() > 1) {
        const std::uint32_t inner = levels_.back().indentation.wide;
        const std::uint32_t outer = levels_[levels_.size() - 2].indentation.wide;
        if (column > outer && (column > inner || inner - column <= column - outer)) break;
        levels_.pop_back();
        addAfterLast(kinds_.dedent);
    }
    Level& level = levels_.back();
    const auto isSame = [&](Indentation known) { return known.wide == column && known.narrow == indentation.narrow; };
    if (isSame(level.indentation)) return;
    if (!isSame(level.former)) addFault(isOn(level) ? Fault::mixedTabs : Fault::unalignedLine, token);
    level.former = std::exchange(level.indentation, indentation);
}

void LineFilter::addFault(Fault fault, const Lexeme& token) {
    *output_++ = {{token.span.begin, token.span.begin}, 0, invalidToken, fault};
}

Lexeme* LineFilter::finish(Lexeme* output) {
    output_ = output;
    if (endsLastLine_ && last_.kind != endOfFile && traits_[last_.kind].endsLine) addAfterLast(kinds_.end);
    for (; levels_.size() > 1; levels_.pop_back()) addAfterLast(kinds_.dedent);
    return output_;
}

} // namespace agrt
