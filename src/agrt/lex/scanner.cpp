#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace agrt {

namespace {

/// Above this mean size of a match, skipping through each beats tracing every byte.
constexpr std::uint32_t longMatchSize = 40;
/// Skipping goes on while it covers this many bytes for each of its steps.
constexpr std::uint32_t bytesPerStep = 16;

} // namespace

struct Scanner::Batch {
    Lexeme* next;
    Lexeme** nextNamed;
    std::uint32_t matches = 0;

    /// Writes a skip too, but lets the next match overwrite it.
    void add(const Match& match, std::uint32_t begin, std::uint32_t end) {
        // Stores bound the speed here, so the token is written as two words.
        static_assert(offsetof(Lexeme, name) == 8 && offsetof(Lexeme, kind) == 12 && sizeof(Lexeme) == 16);
        const auto& [kind, form, isName] = match;
        const std::uint64_t words[] = {begin | std::uint64_t{end} << 32, std::uint64_t{kind} << 32};
        const std::size_t nameStep = isName;
        const std::size_t tokenStep = form & Match::token;
        std::memcpy(static_cast<void*>(next), &words[0], 8);
        std::memcpy(reinterpret_cast<char*>(next) + 8, &words[1], 8);
        *nextNamed = next;
        nextNamed += nameStep;
        next += tokenStep;
        ++matches;
    }
};

Scanner::Scanner(const Lexicon& lexicon, std::string_view text, NameTable& names)
    : lexicon_(lexicon), text_(text), names_(names), longestMatch_(lexicon, text), trace_(lexicon),
      state_(lexicon.stuck()) {}

std::uint32_t Scanner::scan(Lexeme* output) {
    Batch batch{output, namedTokens_.data()};
    if (isOneByOne_)
        matchOneByOne(batch);
    else if (position_ == text_.size())
        finishText(batch);
    else
        followTrace(batch);
    names_.internAll(text_, {namedTokens_.data(), batch.nextNamed});
    return static_cast<std::uint32_t>(batch.next - output);
}

void Scanner::followTrace(Batch& batch) {
    const bool isNewBlock = position_ >= block_.end;
    if (isNewBlock) traceNextBlock();
    readTrace(batch);
    if (isNewBlock && !isOneByOne_ && batch.matches * longMatchSize < block_.size() && longestMatch_.skipsIn(state_))
        skipThroughNextBlock();
}

void Scanner::traceNextBlock() {
    const std::string_view block = text_.substr(position_, StateTrace::blockSize);
    block_ = {position_, position_ + static_cast<std::uint32_t>(block.size())};
    trace_.run(block, state_);
}

// Inlined, its inner loop would run out of registers.
[[gnu::noinline]] void Scanner::readTrace(Batch& result) {
    // Locals, which the stores into the batch cannot alias.
    Batch batch = result;
    const Match* const matches = lexicon_.matches.data();
    const LexState stuck = lexicon_.stuck();
    std::uint32_t begin = matchBegin_;

    std::uint32_t offset = position_ - block_.begin;
    for (std::uint64_t ahead = trace_.boundaries(offset); offset < block_.size(); offset += StateTrace::maskSize) {
        const LexState* const states = trace_.states() + offset;
        const std::uint32_t base = block_.begin + offset;
        __builtin_prefetch(text_.data() + std::min(std::size_t{base} + StateTrace::blockSize, text_.size()));
        // The inner loop's end is hard to predict. With the next bits at hand, little time is lost after it.
        std::uint64_t bits = std::exchange(ahead, trace_.boundaries(offset + StateTrace::maskSize));
        for (; bits != 0; bits &= bits - 1) {
            const std::uint32_t i = std::countr_zero(bits);
            if (states[i] == stuck) [[unlikely]] {
                isOneByOne_ = true;
                position_ = base + i + 1;
                matchBegin_ = begin;
                result = batch;
                return;
            }
            batch.add(matches[(states - 1)[i]], begin, base + i);
            begin = base + i;
        }
    }
    position_ = block_.end;
    state_ = trace_.states()[block_.size() - 1];
    matchBegin_ = begin;
    result = batch;
}

void Scanner::finishText(Batch& batch) {
    const Match& match = lexicon_.matches[state_];
    isOneByOne_ = !done() && match.form != Match::token && match.form != Match::skip;
    if (isOneByOne_) return;
    batch.add(match, matchBegin_, position_);
    matchBegin_ = position_;
}

void Scanner::matchOneByOne(Batch& batch) {
    const std::uint32_t start = matchBegin_;
    const std::uint32_t stepsBefore = longestMatch_.steps();
    while (matchBegin_ < position_) {
        if (batch.matches == batchLimit) return;
        const LongestMatch::Result found = longestMatch_.at(matchBegin_);
        batch.add(found.match, matchBegin_, found.end);
        matchBegin_ = found.resume;
    }
    isOneByOne_ = false;
    position_ = matchBegin_;
    state_ = lexicon_.stuck();
    const std::uint32_t bytes = position_ - start;
    if (position_ < block_.end)
        trace_.restart(position_ - block_.begin);
    else if (bytes >= StateTrace::blockSize &&
             bytes / bytesPerStep > longestMatch_.steps() - stepsBefore + batch.matches)
        skipThroughNextBlock();
}

void Scanner::skipThroughNextBlock() {
    isOneByOne_ = true;
    position_ += text_.substr(position_, StateTrace::blockSize).size();
}

} // namespace agrt
