#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace agrt {

namespace {

/// If matches end in fewer of a block's runs than this, skipping through each match beats tracing every byte.
constexpr std::uint32_t fewRuns = StateTrace::blockSize / StateRun::size * 3 / 4;
/// Skipping goes on while it covers this many bytes for each of its steps.
constexpr std::uint32_t bytesPerStep = 16;

template <class T>
void advanceByBytes(T*& pointer, std::size_t bytes) {
    pointer = reinterpret_cast<T*>(reinterpret_cast<char*>(pointer) + bytes);
}

/// `bits` is not 0.
std::uint32_t takeLowest(std::uint64_t& bits) {
    const auto index = static_cast<unsigned>(__builtin_ctzll(bits));
    bits &= bits - 1;
    return index;
}

} // namespace

static_assert(offsetof(Lexeme, name) == 8 && offsetof(Lexeme, kind) == 12 && sizeof(Lexeme) == 16);
static_assert(std::endian::native == std::endian::little);

Scanner::Outputs::Outputs(std::span<const Match> matches, const NameTable& names)
    : nameAndKind(matches.size()), tokenBytes(matches.size()), namedBytes(matches.size()) {
    for (std::size_t state = 0; const Match match : matches) {
        const NameId name = match.isName ? names.nameOfAll(match.kind) : 0;
        nameAndKind[state] = std::uint64_t{match.kind} << 32 | name;
        tokenBytes[state] = match.form == Match::token ? sizeof(Lexeme) : 0;
        namedBytes[state++] = match.isName && name == 0 ? sizeof(Lexeme*) : 0;
    }
}

struct Scanner::Batch {
    Lexeme* next;
    Lexeme** nextNamed;

    void add(const Match& match, Span span, Fault fault = Fault::none) {
        if (match.form != Match::token) return;
        if (match.isName) *nextNamed++ = next;
        *next++ = {span, 0, match.kind, fault};
    }
};

Scanner::Scanner(const Lexicon& lexicon, std::string_view text, NameTable& names, std::vector<Skipped>* skipped)
    : lexicon_(lexicon), text_(text), names_(names), matcher_(lexicon, text, skipped), renamer_(lexicon, names),
      trace_(lexicon), outputs_(lexicon.matches, names), state_(lexicon.stuck()) {}

std::uint32_t Scanner::scan(Lexeme* output) {
    Batch batch{output, namedTokens_.data()};
    if (isOneByOne_)
        matchOneByOne(batch);
    else if (position_ == text_.size())
        finishText(batch);
    else
        followTrace(batch);
    names_.internAll(text_, {namedTokens_.data(), batch.nextNamed});
    if (!lexicon_.namings.empty()) renamer_.renameAll({namedTokens_.data(), batch.nextNamed});
    return static_cast<std::uint32_t>(batch.next - output);
}

void Scanner::followTrace(Batch& batch) {
    const bool isNewBlock = position_ >= block_.end;
    if (isNewBlock) traceNextBlock();
    const std::span<const Marks> runs = markMatches();
    addMarked(batch, runs);
    if (isNewBlock && !isOneByOne_ && runs.size() < fewRuns && matcher_.skipsIn(state_)) skipThroughNextBlock();
}

void Scanner::traceNextBlock() {
    const std::string_view block = text_.substr(position_, StateTrace::blockSize);
    block_ = {position_, position_ + static_cast<std::uint32_t>(block.size())};
    trace_.run(block, state_);
}

/// Reads the trace up to the end of the block, or until it is stuck. Leaves out the runs that lie inside a match.
std::span<const Scanner::Marks> Scanner::markMatches() {
    const StateRun::Range entries(lexicon_.firstEntry);
    const StateRun::Range tokenEntries(lexicon_.firstEntry + lexicon_.skipEntries);
    const StateRun::Range stuck(lexicon_.stuck());
    const Span block = block_;
    const char* const ahead = text_.data() + std::min<std::size_t>(StateTrace::blockSize, text_.size() - block.end);
    Marks* next = marks_.data();
    std::uint32_t begin = matchBegin_;

    state_ = trace_.states()[block.size() - 1];
    for (std::size_t base = std::exchange(position_, block.end); base < block.end; base += StateRun::size) {
        __builtin_prefetch(ahead + base);
        const StateRun run(trace_.states() + (base - block.begin));
        const std::uint64_t starts = run.within(tokenEntries);
        const auto mark = [&](std::uint64_t boundaries) {
            if (boundaries == 0) return;
            // A carry runs from the run's first byte, and from just after each start, to the next boundary.
            const std::uint64_t ends = (~boundaries + (starts << 1 | 1)) & boundaries;
            *next++ = {ends, starts | std::uint64_t{1} << 63, begin, static_cast<std::uint32_t>(base)};
            begin = base + (63 ^ std::countl_zero(boundaries));
        };
        if (run.anyWithin(stuck)) [[unlikely]] {
            const int traced = std::countr_zero(run.within(stuck));
            mark(run.within(entries) & ((std::uint64_t{1} << traced) - 1));
            isOneByOne_ = true;
            position_ = base + traced + 1;
            break;
        }
        mark(run.within(entries));
    }
    matchBegin_ = begin;
    return {marks_.data(), next};
}

// Inlined, its inner loop would run out of registers.
[[gnu::noinline]] void Scanner::addMarked(Batch& batch, std::span<const Marks> runs) const {
    // Locals, which the stores into the batch cannot alias.
    auto [next, nextNamed] = batch;
    const auto* const nameAndKind = outputs_.nameAndKind.data();
    const auto* const tokenBytes = outputs_.tokenBytes.data();
    const auto* const namedBytes = outputs_.namedBytes.data();
    // By offset in the text, which spares an addition for each token.
    const auto statesBefore = reinterpret_cast<std::uintptr_t>(trace_.states() - 1) - block_.begin * sizeof(LexState);
    for (auto [ends, starts, begin, base] : runs) {
        do {
            const std::uint32_t end = base + takeLowest(ends);
            const LexState state = *reinterpret_cast<const LexState*>(statesBefore + end * sizeof(LexState));
            // A skip is written too, but the next match overwrites it.
            next->span.begin = begin;
            std::memcpy(reinterpret_cast<char*>(next) + offsetof(Lexeme, name), &nameAndKind[state], 8);
            next->span.end = end;
            *nextNamed = next;
            advanceByBytes(nextNamed, namedBytes[state]);
            advanceByBytes(next, tokenBytes[state]);
            begin = base + takeLowest(starts);
        } while (ends != 0);
    }
    batch = {next, nextNamed};
}

void Scanner::finishText(Batch& batch) {
    const Match& match = lexicon_.matches[state_];
    isOneByOne_ = !done() && match.form != Match::token && match.form != Match::skip;
    if (isOneByOne_) return;
    batch.add(match, {matchBegin_, position_});
    matchBegin_ = position_;
}

void Scanner::matchOneByOne(Batch& batch) {
    const std::uint32_t start = matchBegin_;
    const std::uint32_t stepsBefore = matcher_.steps();
    std::uint32_t matches = 0;
    for (; matchBegin_ < position_ || matcher_.mustGoOn(matchBegin_); ++matches) {
        if (matches == maxBatch) return;
        const Matcher::Found found = matcher_.next(matchBegin_);
        batch.add(found.match, found.span, found.fault);
        matchBegin_ = found.resume;
    }
    isOneByOne_ = false;
    position_ = matchBegin_;
    state_ = lexicon_.stuck();
    const std::uint32_t bytes = position_ - start;
    if (position_ < block_.end)
        trace_.restart(position_ - block_.begin);
    else if (bytes >= StateTrace::blockSize && bytes / bytesPerStep > matcher_.steps() - stepsBefore + matches)
        skipThroughNextBlock();
}

void Scanner::skipThroughNextBlock() {
    isOneByOne_ = true;
    position_ += text_.substr(position_, StateTrace::blockSize).size();
}

} // namespace agrt
