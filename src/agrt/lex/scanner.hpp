#pragma once

#include <agrt/lex/longest_match.hpp>
#include <agrt/lex/name_table.hpp>
#include <agrt/lex/state_trace.hpp>

namespace agrt {

/// Turns a text into tokens, a batch at a time. It reads them off a StateTrace with hardly a branch, and falls back on
/// LongestMatch to get past each place where the trace is stuck.
class Scanner {
public:
    static constexpr std::uint32_t batchLimit = StateTrace::blockSize + 1;

    /// Each has room for batchLimit items.
    struct Output {
        TokenKind* kinds;
        std::uint32_t* begins;
        std::uint32_t* ends;
        NameId* names;
    };

    Scanner(const Lexicon& lexicon, std::string_view text, NameTable& names);

    /// Writes the next tokens and returns how many, perhaps none. There is no endOfFile among them.
    std::uint32_t scan(const Output& output);
    [[nodiscard]] bool done() const { return matchBegin_ == text_.size(); }

private:
    struct Batch;

    void traceNextBlock();
    void readTrace(Batch& batch);
    void finishText(Batch& batch);
    void matchOneByOne(Batch& batch);

    Lexicon lexicon_;
    std::string_view text_;
    NameTable& names_;
    LongestMatch longestMatch_;
    StateTrace trace_;
    Span block_;                   ///< What trace_ covers.
    std::uint32_t matchBegin_ = 0; ///< Everything before it has been handed out.
    std::uint32_t position_ = 0;   ///< The trace has been read up to here, and no part of it is read twice.
    bool isStuck_ = false;
    LexState state_; ///< The state at position_, unless stuck.
    std::array<std::uint16_t, batchLimit> nameIndices_;
};

} // namespace agrt
