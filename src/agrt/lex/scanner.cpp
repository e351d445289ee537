#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <bit>

namespace agrt {

struct Scanner::Batch {
    Output output;
    std::uint16_t* nameIndices;
    std::size_t count = 0;
    std::size_t nameCount = 0;

    /// Writes a skip too, but lets the next match overwrite it.
    void add(const Match& match, std::uint32_t begin, std::uint32_t end) {
        output.kinds[count] = match.kind;
        output.begins[count] = begin;
        output.ends[count] = end;
        nameIndices[nameCount] = static_cast<std::uint16_t>(count);
        nameCount += match.isName;
        count += match.form & Match::token;
    }
};

Scanner::Scanner(const Lexicon& lexicon, std::string_view text, NameTable& names)
    : lexicon_(lexicon), text_(text), names_(names), longestMatch_(lexicon, text), trace_(lexicon),
      state_(lexicon.stuck()) {}

std::uint32_t Scanner::scan(const Output& output) {
    Batch batch{output, nameIndices_.data()};
    if (isStuck_) {
        matchOneByOne(batch);
    } else if (position_ == text_.size()) {
        finishText(batch);
    } else {
        if (position_ >= block_.end) traceNextBlock();
        readTrace(batch);
    }
    std::fill_n(output.names, batch.count, 0);
    names_.internAll(text_, {nameIndices_.data(), batch.nameCount}, output.begins, output.ends, output.names);
    return static_cast<std::uint32_t>(batch.count);
}

void Scanner::traceNextBlock() {
    const std::string_view block = text_.substr(position_, StateTrace::blockSize);
    block_ = {position_, position_ + static_cast<std::uint32_t>(block.size())};
    trace_.run(block, state_);
}

void Scanner::readTrace(Batch& result) {
    // Locals, which the stores into the batch cannot alias.
    Batch batch = result;
    const Match* const matches = lexicon_.matches.data();
    const LexState stuck = lexicon_.stuck();
    std::uint32_t begin = matchBegin_;

    for (std::uint32_t offset = position_ - block_.begin; offset < block_.size(); offset += StateTrace::maskSize) {
        const LexState* const states = trace_.states() + offset;
        const std::uint32_t base = block_.begin + offset;
        __builtin_prefetch(text_.data() + std::min(std::size_t{base} + StateTrace::blockSize, text_.size()));
        for (std::uint64_t bits = trace_.boundaries(offset); bits != 0; bits &= bits - 1) {
            const std::ptrdiff_t i = std::countr_zero(bits);
            const auto end = static_cast<std::uint32_t>(base + i);
            if (states[i] == stuck) [[unlikely]] {
                isStuck_ = true;
                position_ = end + 1;
                matchBegin_ = begin;
                result = batch;
                return;
            }
            batch.add(matches[states[i - 1]], begin, end);
            begin = end;
        }
    }
    position_ = block_.end;
    state_ = trace_.states()[block_.size() - 1];
    matchBegin_ = begin;
    result = batch;
}

void Scanner::finishText(Batch& batch) {
    const Match& match = lexicon_.matches[state_];
    isStuck_ = !done() && match.form != Match::token && match.form != Match::skip;
    if (isStuck_) return;
    batch.add(match, matchBegin_, position_);
    matchBegin_ = position_;
}

void Scanner::matchOneByOne(Batch& batch) {
    while (matchBegin_ < position_) {
        if (batch.count == batchLimit) return;
        const LongestMatch::Result found = longestMatch_.at(matchBegin_);
        batch.add(found.match, matchBegin_, found.end);
        matchBegin_ = found.resume;
    }
    isStuck_ = false;
    position_ = matchBegin_;
    state_ = lexicon_.stuck();
    if (position_ < block_.end) trace_.restart(position_ - block_.begin);
}

} // namespace agrt
