#include <agrt/recovery/recover.hpp>

#include <agrt/diagnostics/codes.hpp>
#include <agrt/recovery/layout_faults.hpp>
#include <agrt/recovery/parse_search.hpp>
#include <agrt/recovery/repair.hpp>
#include <agrt/recovery/wording.hpp>

namespace agrt {

namespace {

/// A repair is a guess, so this many tokens on either side of it are not trusted, as far as its line goes.
constexpr TokenIndex doubtfulTokens = 8;

/// The first that ends after the offset.
TokenIndex tokenAt(std::span<const Lexeme> tokens, std::uint32_t offset) {
    const auto endsBefore = [&](const Lexeme& token) { return token.span.end <= offset; };
    return static_cast<TokenIndex>(std::ranges::partition_point(tokens, endsBefore) - tokens.begin());
}

class Recoverer {
public:
    Recoverer(Check& check, int nonterminal, Recovery& result, Typing typing)
        : language_(check.language), source_(*check.source), stack_(check.stack), nonterminal_(nonterminal),
          result_(result), tokens_(result.tokens), recogniser_(check, nonterminal, tokens_),
          likelihood_(language_, tokens_), wording_(check), isTyped_(typing.isUnderWay),
          cursor_(isTyped_ ? typing.cursor : std::nullopt) {}

    /// False if it gives up.
    bool repairAll() {
        for (int count = 0; const auto failure = recogniser_.nextError(); ++count) {
            if (count == 0 && result_.errors.empty() && isLostSentence(*failure)) {
                report(failure->at, "limit",
                       "this follows the grammar, but cannot be checked: no bounded look-ahead finds its parse, which "
                       "is a fault in the spec");
                return false;
            }
            if (count == maxSyntaxErrors) {
                report(failure->at, "limit",
                       "stopped at the limit of " + std::to_string(maxSyntaxErrors) + " syntax errors");
                return false;
            }
            if (!repairIndentation(failure->at) && !repair(*failure)) return false;
        }
        if (!result_.errors.empty()) return true;
        // The parse with rules on failed, so nothing was checked, and silence would pass the program.
        report(0, "syntax",
               "this could not be parsed, though no token is out of place; that is a fault in the checker");
        return false;
    }

    /// The token at the cursor must be one that no parse takes.
    std::vector<TokenKind> acceptableAtCursor() {
        for (int count = 0;; ++count) {
            const auto failure = recogniser_.nextError();
            if (!failure || count == maxSyntaxErrors) return {};
            if (failure->at >= pinned()) break;
            if (!repairIndentation(failure->at) && !repair(*failure)) return {};
        }
        const auto kindCount = static_cast<TokenKind>(language_.tokens.size());
        std::vector<TokenKind> kinds = recogniser_.acceptableAt(pinned(), kindCount).tokens;
        const auto isName = [&](TokenKind kind) {
            return likelihood_.isName(kind) && !language_.tokens[kind].isLiteral;
        };
        if (std::ranges::any_of(kinds, isName)) return kinds;
        if (const auto edit = terminatorBefore(pinned(), pinned())) {
            recogniser_.apply(*edit);
            std::ranges::copy(recogniser_.acceptableAt(pinned(), kindCount).tokens, std::back_inserter(kinds));
        }
        return kinds;
    }

private:
    [[nodiscard]] TokenIndex pinned() const { return cursor_ ? tokenAt(tokens_, *cursor_) : RepairSearch::nonePinned; }

    /// While a program is typed, the line before the cursor often lacks only its end.
    std::optional<Edit> terminatorBefore(TokenIndex token, TokenIndex horizon) {
        if (!startsLine(source_.text(), tokens_, token)) return std::nullopt;
        for (const std::string_view mark : {";", ","}) {
            const auto kind = std::ranges::find(language_.tokens, mark, &TokenInfo::name);
            if (kind == language_.tokens.end()) continue;
            const Edit edit{token, 0, {static_cast<TokenKind>(kind - language_.tokens.begin())}};
            if (recogniser_.reach(edit, horizon) >= horizon) return edit;
        }
        return std::nullopt;
    }

    [[nodiscard]] bool isLostSentence(const Failure& failure) const {
        if (language_.unprovedGrammar == nullptr || failure.cause == Failure::Cause::ambiguous) return false;
        const auto parses = [&](std::span<const Lexeme> tokens) {
            return searchForParse(*language_.unprovedGrammar, nonterminal_, tokens, stack_);
        };
        // The search takes many times as long as a parse, and ends soon after the error.
        return (!isTyped_ || parses(recogniser_.uncut())) && parses(tokens_);
    }

    /// An indent that is one too many, or is missing, takes its dedent with it. That lies too far off for a search.
    bool repairIndentation(TokenIndex at) {
        const LineTokens& lines = language_.lexicon->lines;
        const Lexeme found = tokens_[at];
        if (lines.indent == endOfFile || found.kind == endOfFile) return false;
        const bool isStray = found.kind == lines.indent && found.span.size() == 0;
        if (!isStray &&
            (at == 0 || tokens_[at - 1].kind != lines.end || recogniser_.reach({at, 0, {lines.indent}}, at + 1) <= at))
            return false;
        // Whether the line before opens a block is anyone's guess if it was repaired.
        const bool followsRepair =
            at > 0 && !result_.damaged.empty() && result_.damaged.back().end >= tokens_[at - 1].span.begin;
        if (!followsRepair && found.fault != Fault::doubtfulIndent)
            report(at + isStray, "syntax",
                   isStray ? "did not expect this line to be indented" : "expected this line to be indented");
        const TokenIndex end = isStray ? dedentFor(lines, tokens_, at) : afterStatement(lines, tokens_, at);
        recogniser_.apply(isStray ? Edit{end, tokens_[end].kind != endOfFile} : Edit{end, 0, {lines.dedent}});
        recogniser_.apply(isStray ? Edit{at, 1} : Edit{at, 0, {lines.indent}});
        return true;
    }

    bool repair(const Failure& failure) {
        RepairSearch search(recogniser_, likelihood_, tokens_, language_.tokens.size(), failure.at, pinned());
        const Acceptable acceptable =
            recogniser_.acceptableAt(failure.at, static_cast<TokenKind>(language_.tokens.size()));
        const auto bracket = findOpenBracket(language_, source_.text(), tokens_, failure.at);
        std::optional<Edit> edit;
        if (cursor_ && failure.at <= pinned()) edit = terminatorBefore(failure.at, search.leastReach({failure.at}));
        if (!edit && failure.cause != Failure::Cause::ambiguous) edit = search.run(bracket);
        explain(failure, acceptable, edit.value_or(Edit{}), bracket);
        if (!edit) return false;
        // An inserted token lies at the end of the one before it.
        const TokenIndex first = edit->at - (edit->at > 0 && !edit->inserted.empty() ? 1 : 0);
        markDamaged(first, std::max(first + 1, edit->end()) - 1);
        recogniser_.apply(*edit);
        return true;
    }

    void explain(const Failure& failure, const Acceptable& acceptable, const Edit& edit,
                 const std::optional<OpenBracket>& bracket) {
        const Lexeme found = tokens_[failure.at];
        // After a broken string, the rest of its line is not the tokens that it seems to be.
        if (found.span.begin < quietUntil_) return;
        if (found.kind == invalidToken) quietUntil_ = source_.line(source_.position(found.span.begin).line).end;

        const TokenKind guess = edit.at == failure.at && edit.inserted.size() == 1 ? edit.inserted[0] : endOfFile;
        Diagnostic& error = report(failure.at, "syntax", wording_.message({failure, found, acceptable, guess}));
        if (bracket && found.kind != invalidToken) noteBracket(*bracket, edit, error);
    }

    /// Only if the repair bears out that the bracket is at fault.
    void noteBracket(const OpenBracket& bracket, const Edit& edit, Diagnostic& error) const {
        const Lexeme culprit = tokens_[bracket.culprit];
        const bool isCloser = culprit.kind == bracket.closer;
        const bool isBorneOut = isCloser ? edit == bracket.partner
                                         : std::ranges::count(edit.inserted, bracket.closer) > 0 ||
                                               (edit.at == bracket.innermost && edit.removed > 0);
        if (culprit.span.size() == 0 || !isBorneOut) return;
        const std::string name(language_.tokens[culprit.kind].description);
        error.notes.push_back(
            {{&source_, culprit.span}, "this " + name + (isCloser ? " was not opened" : " is not closed")});
    }

    Diagnostic& report(TokenIndex token, CheckerCode code, std::string message) {
        return result_.errors.emplace_back(Diagnostic{{&source_, tokens_[token].span}, code, std::move(message)});
    }

    void markDamaged(TokenIndex first, TokenIndex last) {
        const auto continuesLine = [&](TokenIndex token) { return !startsLine(source_.text(), tokens_, token); };
        for (TokenIndex n = 0; n < doubtfulTokens && continuesLine(first); ++n) --first;
        for (TokenIndex n = 0; n < doubtfulTokens && last + 1 < tokens_.size() && continuesLine(last + 1); ++n) ++last;
        result_.damaged.push_back({tokens_[first].span.begin, tokens_[last].span.end});
    }

    const Language& language_;
    const Source& source_;
    const StackGuard& stack_;
    int nonterminal_;
    Recovery& result_;
    std::vector<Lexeme>& tokens_;
    Recogniser recogniser_;
    Likelihood likelihood_;
    SyntaxWording wording_;
    bool isTyped_;
    std::optional<std::uint32_t> cursor_;
    std::uint32_t quietUntil_ = 0;
};

std::vector<Span> merged(std::vector<Span> spans) {
    std::ranges::sort(spans, {}, &Span::begin);
    std::vector<Span> result;
    for (const Span span : spans) {
        if (result.empty() || result.back().end < span.begin) result.push_back(span);
        result.back().end = std::max(result.back().end, span.end);
    }
    return result;
}

} // namespace

bool touchesAny(std::span<const Span> damaged, Span span) {
    const auto next = std::ranges::lower_bound(damaged, span.begin, {}, &Span::end);
    return next != damaged.end() && next->begin <= span.end;
}

Recovery recover(Check& check, int nonterminal, std::vector<Lexeme> tokens, Typing typing) {
    Recovery result{{}, std::move(tokens)};
    if (!takeFaults(result.tokens, *check.source, result.errors) ||
        !Recoverer(check, nonterminal, result, typing).repairAll())
        result.tokens.clear();
    result.damaged = merged(std::move(result.damaged));
    return result;
}

std::vector<TokenKind> acceptableAt(Check& check, int nonterminal, std::vector<Lexeme>& tokens, std::uint32_t cursor) {
    Recovery result{{}, std::move(tokens)};
    if (!takeFaults(result.tokens, *check.source, result.errors)) return {};
    const TokenIndex token = tokenAt(result.tokens, cursor);
    if (token + 1 >= result.tokens.size() || result.tokens[token].span.begin != cursor) return {};
    result.tokens[token].kind = invalidToken;
    result.tokens.erase(result.tokens.begin() + token + 1, result.tokens.end() - 1);
    std::vector<TokenKind> kinds = Recoverer(check, nonterminal, result, {true, cursor}).acceptableAtCursor();
    tokens = std::move(result.tokens);
    return kinds;
}

} // namespace agrt
