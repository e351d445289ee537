#include <agrt/lex/state_trace.hpp>

#include <algorithm>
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
    if (size_ == blockSize) {
        walkLanes(guess(incoming));
        for (std::uint32_t offset = laneSize; offset < blockSize; offset += laneSize) repair(offset);
        return;
    }
    for (std::uint32_t i = 0; i < size_; ++i) states[i] = incoming = columns_[bytes_[i]][incoming];
}

void StateTrace::restart(std::uint32_t offset) {
    (writableStates() + offset)[-1] = stuck_;
    repair(offset);
}

// A lane that wrongly begins inside a comment may never get out. So that is guessed only after a block much like it.
LexState StateTrace::guess(LexState incoming) const {
    std::uint32_t alike = 0;
    for (std::uint32_t end = laneSize; end <= blockSize; end += laneSize) alike += states()[end - 1] == incoming;
    return alike > laneCount / 2 ? incoming : stuck_;
}

void StateTrace::walkLanes(LexState guessed) {
    const auto step = [this, bytes = bytes_, states = writableStates()](std::size_t& state, std::size_t offset) {
        state = columns_[bytes[offset]][state];
        states[offset] = static_cast<LexState>(state);
    };
    // The lanes' states are parameters so that each gets a register, which the items of an array do not.
    const auto walk = [step](auto... state) {
        for (std::size_t i = 0; i < laneSize; ++i) {
            std::size_t offset = i;
            ((step(state, offset), offset += laneSize), ...);
        }
    };
    std::array<std::size_t, laneCount> guesses;
    guesses.fill(guessed);
    guesses.front() = states()[-1];
    std::apply(walk, guesses);
}

void StateTrace::repair(std::uint32_t offset) {
    LexState* const states = writableStates();
    LexState state = (states + offset)[-1];
    for (std::size_t i = offset; i < size_; ++i) {
        state = columns_[bytes_[i]][state];
        if (states[i] == state) return;
        states[i] = state;
        if (state == stuck_) return;
    }
}

} // namespace agrt
