#pragma once

#include <agrt/lex/bit_offsets.hpp>
#include <agrt/lex/matcher.hpp>
#include <agrt/lex/renamer.hpp>
#include <agrt/lex/state_trace.hpp>

namespace agrt {

/// Turns a text into tokens, a batch at a time. It reads them off a StateTrace with hardly a branch, and falls back on
/// a Matcher to get past each place where the trace is stuck. It also does so where matches are long, since
/// a Matcher skips through comments and strings faster than they can be traced, and outside the main mode.
class Scanner {
public:
    static constexpr std::uint32_t maxBatch = StateTrace::blockSize + 1;

    /// `skipped`, if set, gets the skips that have named groups.
    Scanner(const Lexicon& lexicon, std::string_view text, NameTable& names, std::vector<Skipped>* skipped = nullptr);

    /// Writes up to maxBatch tokens and returns how many, perhaps none. There is no endOfFile among them.
    std::uint32_t scan(Lexeme* output);
    [[nodiscard]] bool done() const { return matchBegin_ == text_.size() && !matcher_.hasQueued(); }

private:
    struct Batch;
    struct Marked {
        std::size_t matches;    ///< In `begins_` and `ends_`.
        std::uint32_t busyRuns; ///< The StateRuns in which any match ends.
    };
    /// For each state, what a match that ends in it adds to a batch, in the form that takes the fewest instructions.
    struct Outputs {
        Outputs(std::span<const Match> matches, const NameTable& names);

        std::vector<std::uint64_t> nameAndKind; ///< The second half of a Lexeme.
        std::vector<std::size_t> tokenBytes;    ///< How far the batch's tokens grow.
        std::vector<std::size_t> namedBytes;    ///< How far its list of named tokens grows.
    };

    void traceNextBlock();
    void followTrace(Batch& batch);
    Marked markMatches();
    void addMarked(Batch& batch, std::size_t count, std::uint32_t firstBegin) const;
    void finishText(Batch& batch);
    void matchOneByOne(Batch& batch);
    void skipThroughNextBlock();

    Lexicon lexicon_;
    std::string_view text_;
    NameTable& names_;
    Matcher matcher_;
    Renamer renamer_;
    StateTrace trace_;
    Outputs outputs_;
    Span block_;                   ///< What trace_ covers.
    std::uint32_t matchBegin_ = 0; ///< Everything before it has been handed out.
    std::uint32_t position_ = 0;   ///< Never moves back, so no text is traced twice.
    bool isOneByOne_ = false;      ///< The Matcher is to take the matches that begin before position_.
    LexState state_;               ///< The state at position_, unless isOneByOne_.
    /// The matches that end in the block, but for those known from their first byte to be skips. The offsets are from
    /// the block's start, so the first match, which may begin before that, has only its end here.
    std::array<std::uint16_t, maxBatch + spareOffsets> begins_, ends_;
    std::array<Lexeme*, maxBatch> namedTokens_;
};

} // namespace agrt
