#pragma once

#include <agrt/lex/longest_match.hpp>

namespace agrt {

/// A skip whose pattern has named groups.
struct Skipped {
    Span span;
    StepIndex pattern;
    bool isLineMarker;
    std::uint32_t nextToken = 0; ///< Where the first token after it begins.
};

/// Takes one match after another, and does what the special ones ask: it keeps the stack of modes, and finds closers.
class Matcher {
public:
    struct Found {
        Match match; ///< A token or a skip.
        Span span;
        std::uint32_t resume; ///< Where the next begins.
        Fault fault = Fault::none;
    };

    Matcher(const Lexicon& lexicon, std::string_view text, std::vector<Skipped>* skipped)
        : lexicon_(lexicon), size_(text.size()), longest_(lexicon, text), patterns_(lexicon.steps), skipped_(skipped),
          mode_(lexicon.stuck()) {}

    /// `begin` is the `resume` of the last match, or later if `mustGoOn` allowed that.
    Found next(std::uint32_t begin);
    /// Whether only this class can tell what comes at the offset.
    [[nodiscard]] bool mustGoOn(std::uint32_t offset) const {
        return hasQueued() || (offset < size_ && (mode_ != lexicon_.stuck() || !regions_.empty()));
    }
    [[nodiscard]] bool hasQueued() const { return taken_ != queue_.size(); }
    bool skipsIn(LexState state) { return longest_.skipsIn(state); }
    [[nodiscard]] std::uint32_t steps() const { return longest_.steps(); }

private:
    Found match(std::uint32_t begin, const LexRule*& rule);
    void apply(const LexRule& rule, Found& found);
    void changeMode(const LexRule& rule, Found& found);
    void leaveRegions(Found& found);
    void watchComment(std::size_t depthBefore, Found& found);
    void findCloser(const LexRule& rule, Found& found);
    Found skipBrackets(const LexRule& rule, const Found& head);
    void queuePieces(const Found& whole);
    [[nodiscard]] std::string_view textOf(Span span) const { return longest_.text().substr(span.begin, span.size()); }

    Lexicon lexicon_;
    std::size_t size_;
    LongestMatch longest_;
    PatternRunner patterns_;
    std::vector<Skipped>* skipped_;
    LexState mode_;
    std::vector<LexState> outerModes_;
    std::vector<std::size_t> regions_; ///< For each, the size of outerModes_ just inside it.
    std::vector<Found> queue_;         ///< Matches that were found ahead of their turn.
    std::size_t taken_ = 0;
    Span commentOpener_{};         ///< The outermost skip that has pushed a mode since the last token,
    std::size_t commentDepth_ = 0; ///< and the size of outerModes_ just after it. 0 if there is none.
};

} // namespace agrt
