#include <agrt/lex/state_trace.hpp>

#include <algorithm>
#include <cstring>
#include <tuple>

namespace agrt {

StateTrace::StateTrace(const Lexicon& lexicon) : stuck_(lexicon.stuck()) {
    for (std::size_t byte = 0; byte < columns_.size(); ++byte) columns_[byte] = lexicon.column(byte);
}

void StateTrace::run(std::string_view block, LexState incoming) {
    bytes_ = reinterpret_cast<const unsigned char*>(block.data());
    size_ = block.size();
    LexState* const states = writableStates();
    states[-1] = incoming;
    std::fill_n(states + size_, StateRun::size, StateRun::padding);
    if (size_ == blockSize) return void(walkLanes<laneSize>(0, guess(incoming)));
    // Much of a small file lies in its last block.
    std::uint32_t offset = walkLanes<laneSize / 2>(0, stuck_);
    offset = walkLanes<laneSize / 4>(offset, stuck_);
    offset = walkLanes<laneSize / 8>(offset, stuck_);
    for (LexState state = (states + offset)[-1]; offset < size_; ++offset)
        states[offset] = state = columns_[bytes_[offset]][state];
}

void StateTrace::restart(std::uint32_t offset) {
    (writableStates() + offset)[-1] = stuck_;
    repair(offset, size_);
}

// A lane that wrongly begins inside a comment may never get out. So that is guessed only after a block much like it.
LexState StateTrace::guess(LexState incoming) const {
    std::uint32_t alike = 0;
    for (std::uint32_t end = laneSize; end <= blockSize; end += laneSize) alike += states()[end - 1] == incoming;
    return alike > laneCount / 2 ? incoming : stuck_;
}

template <std::uint32_t size>
[[gnu::noinline]] std::uint32_t StateTrace::walkLanes(std::uint32_t start, LexState guessed) {
    const std::uint32_t end = start + laneCount * size;
    if (end > size_) return start;
    // Loads are what limits the walk, so two bytes share one.
    const auto step = [this, bytes = bytes_ + start, states = writableStates() + start](std::size_t& state,
                                                                                        std::size_t offset) {
        std::uint16_t pair = 0;
        std::memcpy(&pair, bytes + offset, sizeof pair);
        states[offset] = static_cast<LexState>(state = columns_[pair & 0xffU][state]);
        states[offset + 1] = static_cast<LexState>(state = columns_[pair >> 8U][state]);
    };
    // The lanes' states are parameters so that each gets a register, which the items of an array do not.
    const auto walk = [step](auto... state) {
        for (std::size_t i = 0; i < size; i += 2) {
            std::size_t offset = i;
            ((step(state, offset), offset += size), ...);
        }
    };
    std::array<std::size_t, laneCount> guesses;
    guesses.fill(guessed);
    guesses.front() = (states() + start)[-1];
    std::apply(walk, guesses);
    for (std::uint32_t offset = start + size; offset < end; offset += size) repair(offset, end);
    return end;
}

void StateTrace::repair(std::uint32_t offset, std::uint32_t end) {
    LexState* const states = writableStates();
    LexState state = (states + offset)[-1];
    for (std::size_t i = offset; i < end; ++i) {
        state = columns_[bytes_[i]][state];
        if (states[i] == state) return;
        states[i] = state;
        if (state == stuck_) return;
    }
}

} // namespace agrt
