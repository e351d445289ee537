#pragma once

#include <agrt/lex/state_run.hpp>

#include <array>

namespace agrt {

/// The state of a Lexicon's DFA after each byte of a block of text.
///
/// One walk through a DFA waits for a load at every byte. So the block is cut into lanes that are walked side by side
/// from a guessed state. Each lane is then walked again from its true state until the two walks agree, which is
/// usually within a token.
///
/// Each state follows from the one before it, unless that one is `stuck`.
class StateTrace {
public:
    static constexpr std::uint32_t laneCount = 8;
    static constexpr std::uint32_t laneSize = 512;
    static constexpr std::uint32_t blockSize = laneCount * laneSize;

    explicit StateTrace(const Lexicon& lexicon);

    /// Traces at most blockSize bytes.
    void run(std::string_view block, LexState incoming);
    /// Traces the rest of the block again, with a match beginning at `offset`.
    void restart(std::uint32_t offset);

    /// Index -1 is the incoming state. A whole StateRun can be read from any offset in the block.
    [[nodiscard]] const LexState* states() const { return storage_.data() + lead; }

private:
    /// Room for the incoming state that keeps the others aligned.
    static constexpr std::uint32_t lead = 8;

    LexState* writableStates() { return storage_.data() + lead; }
    [[nodiscard]] LexState guess(LexState incoming) const;
    /// Traces lanes of this size from the offset on, if there is text for all. Gives the offset after what it traced.
    template <std::uint32_t size>
    std::uint32_t walkLanes(std::uint32_t start, LexState guessed);
    void repair(std::uint32_t offset, std::uint32_t end);

    std::array<const LexState*, 256> columns_;
    alignas(16) std::array<LexState, lead + blockSize + StateRun::size> storage_{};
    const unsigned char* bytes_ = nullptr;
    std::uint32_t size_ = 0;
    LexState stuck_;
};

} // namespace agrt
