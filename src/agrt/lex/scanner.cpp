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
    const std::uint32_t firstBegin = matchBegin_;
    const Marked marked = markMatches();
    addMarked(batch, marked.matches, firstBegin);
    if (isNewBlock && !isOneByOne_ && marked.busyRuns < fewRuns && matcher_.skipsIn(state_)) skipThroughNextBlock();
}

void Scanner::traceNextBlock() {
    const std::string_view block = text_.substr(position_, StateTrace::blockSize);
    block_ = {position_, position_ + static_cast<std::uint32_t>(block.size())};
    trace_.run(block, state_);
}

/// Reads the trace up to the end of the block, or until it is stuck.
Scanner::Marked Scanner::markMatches() {
    const StateRun::Range entries(lexicon_.firstEntry);
    const StateRun::Range tokenEntries(lexicon_.firstEntry + lexicon_.skipEntries);
    const StateRun::Range stuck(lexicon_.stuck());
    const Span block = block_;
    const std::uint32_t first = std::exchange(position_, block.end);
    const char* const ahead = text_.data() + std::min<std::size_t>(StateTrace::blockSize, text_.size() - block.end);
    // A word for each run, with a bit at the start of each match and a bit just after it.
    std::array<std::uint64_t, StateTrace::blockSize / StateRun::size> starts;
    std::array<std::uint64_t, starts.size()> ends;
    std::size_t runs = 0;
    std::uint32_t busyRuns = 0;
    std::uint32_t lastBoundary = matchBegin_;
    std::uint64_t isOpen = 1;

    state_ = trace_.states()[block.size() - 1];
    for (std::size_t base = first; base < block.end; base += StateRun::size) {
        __builtin_prefetch(ahead + base);
        const StateRun run(trace_.states() + (base - block.begin));
        const auto mark = [&](std::uint64_t traced) {
            const std::uint64_t boundaries = run.within(entries) & traced;
            const std::uint64_t begun = starts[runs] = run.within(tokenEntries) & traced;
            // A carry runs from just after each start to the next boundary, which may lie in a later run.
            const std::uint64_t sum = ~boundaries + (begun << 1 | isOpen);
            isOpen = begun >> 63 | std::uint64_t{sum < ~boundaries};
            ends[runs++] = sum & boundaries;
            if (boundaries == 0) return;
            ++busyRuns;
            lastBoundary = base + (63 ^ std::countl_zero(boundaries));
        };
        if (run.anyWithin(stuck)) [[unlikely]] {
            const int traced = std::countr_zero(run.within(stuck));
            mark((std::uint64_t{1} << traced) - 1);
            isOneByOne_ = true;
            position_ = base + traced + 1;
            break;
        }
        mark(~std::uint64_t{0});
    }
    matchBegin_ = lastBoundary;
    const auto offset = static_cast<std::uint16_t>(first - block.begin);
    listBits({starts.data(), runs}, offset, begins_.data() + 1);
    return {static_cast<std::size_t>(listBits({ends.data(), runs}, offset, ends_.data()) - ends_.data()), busyRuns};
}

// Inlined, its loop would run out of registers.
[[gnu::noinline]] void Scanner::addMarked(Batch& batch, std::size_t count, std::uint32_t firstBegin) const {
    if (count == 0) return;
    // Locals, which the stores into the batch cannot alias.
    Lexeme* next = batch.next;
    Lexeme** nextNamed = batch.nextNamed;
    const auto* const nameAndKind = outputs_.nameAndKind.data();
    const auto* const tokenBytes = outputs_.tokenBytes.data();
    const auto* const namedBytes = outputs_.namedBytes.data();
    const LexState* const statesBefore = trace_.states() - 1;
    const std::uint32_t base = block_.begin;
    const auto add = [&](std::uint32_t begin, std::uint32_t endInBlock) {
        const LexState state = statesBefore[endInBlock];
        // A skip is written too, but the next match overwrites it.
        next->span.begin = begin;
        std::memcpy(reinterpret_cast<char*>(next) + offsetof(Lexeme, name), &nameAndKind[state], 8);
        next->span.end = base + endInBlock;
        *nextNamed = next;
        advanceByBytes(nextNamed, namedBytes[state]);
        advanceByBytes(next, tokenBytes[state]);
    };
    add(firstBegin, ends_[0]);
#pragma GCC unroll 4
    for (std::size_t i = 1; i < count; ++i) add(base + begins_[i], ends_[i]);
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
