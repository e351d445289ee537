#include <agrt/lex/token_window.hpp>

#include <agrt/lex/line_filter.hpp>
#include <agrt/lex/missing_brackets.hpp>
#include <agrt/lex/name_classes.hpp>
#include <agrt/lex/scanner.hpp>

#include <algorithm>

namespace agrt {

namespace {
constexpr std::array<Lexeme, 1> noTokens{};
/// Room for look-ahead past the end.
constexpr std::size_t spareEnds = 32;
/// Known tokens come in batches too, since all in the window may be classified again at each declaration.
constexpr std::size_t knownBatch = 512;

std::size_t mostTokens(const Lexicon& lexicon, std::string_view text) {
    if (!lexicon.lines.exist()) return text.size() + Scanner::maxBatch;
    // A line has at least as many bytes, with its line break and indentation, as half its tokens.
    return 2 * text.size() + LineFilter::mostFrom(std::min<std::size_t>(text.size(), Scanner::maxBatch));
}
} // namespace

TokenWindow::TokenWindow(const Lexicon& lexicon, std::string_view text, NameTable& names, int nonterminal)
    : storage_((mostTokens(lexicon, text) + spareEnds) * sizeof(Lexeme)),
      scanner_(std::make_unique<Scanner>(lexicon, text, names)) {
    if (lexicon.lines.exist()) lines_ = std::make_unique<LineFilter>(lexicon, text, nonterminal);
    const auto size = static_cast<std::uint32_t>(text.size());
    last_.span = {size, size};
    makeRoom(0);
    setFirst(0);
    refill(0);
}

TokenWindow::TokenWindow(std::span<const Lexeme> tokens)
    : storage_((tokens.size() + spareEnds) * sizeof(Lexeme)), known_(tokens), last_(tokens.back()) {
    makeRoom(0);
    setFirst(0);
    refill(0);
}

TokenWindow::TokenWindow() : TokenWindow(noTokens) {}
TokenWindow::TokenWindow(TokenWindow&&) noexcept = default;
TokenWindow& TokenWindow::operator=(TokenWindow&&) noexcept = default;
TokenWindow::~TokenWindow() = default;

void TokenWindow::refill(TokenIndex i) {
    const TokenIndex firstNew = limit_;
    while (i >= limit_) {
        if (!scanner_) {
            copyKnown();
            continue;
        }
        if (pins_ == 0 && i > 0) discardBefore(std::min(i - 1, limit_));
        if (lines_) {
            scanLines();
        } else {
            makeRoom(Scanner::maxBatch);
            limit_ += scanner_->scan(at(limit_));
        }
        if (scanner_->done()) scanner_.reset();
    }
    if (classes_ != nullptr) classifyFrom(firstNew);
    markHorizon();
}

void TokenWindow::copyKnown() {
    const auto batch =
        known_.empty() ? std::span<const Lexeme>(&last_, 1) : known_.first(std::min(known_.size(), knownBatch));
    makeRoom(batch.size());
    limit_ = indexOf(std::ranges::copy(batch, at(limit_)).out);
    if (!known_.empty()) known_ = known_.subspan(batch.size());
}

void TokenWindow::classifyWith(const NameClasses& classes, TokenIndex first) {
    classes_ = &classes;
    firstClassified_ = first;
    classifyFrom(first);
}

void TokenWindow::classifyFrom(TokenIndex first) {
    classes_->classify({at(std::min(std::max({first, first_, firstClassified_}), limit_)), at(limit_)});
}

void TokenWindow::scanLines() {
    Lexeme* const batch = lines_->inbox();
    const std::uint32_t count = scanner_->scan(batch);
    makeRoom(LineFilter::mostFrom(count));
    Lexeme* end = lines_->filter({batch, count}, at(limit_));
    if (scanner_->done()) end = lines_->finish(end);
    limit_ = indexOf(end);
}

const Lexeme* TokenWindow::reachHorizon() {
    const TokenIndex next = limit_;
    refill(next);
    return at(next);
}

void TokenWindow::discardBefore(TokenIndex i) {
    // Moving no more tokens than are dropped keeps the total linear.
    if (i <= first_ || i - first_ < limit_ - i) return;
    std::copy(at(i), at(limit_), at(first_));
    setFirst(i);
}

void TokenWindow::setFirst(TokenIndex first) {
    first_ = first;
    origin_ = reinterpret_cast<std::uintptr_t>(storage_.start()) - first * sizeof(Lexeme);
    markHorizon();
}

void TokenWindow::markHorizon() {
    horizon_ = at(limit_);
    *at(limit_) = last_;
}

std::vector<Lexeme> scanAll(const Lexicon& lexicon, std::string_view text, NameTable& names, int nonterminal) {
    TokenWindow window(lexicon, text, names, nonterminal);
    window.keepAll();
    while (window.horizon()[-1].kind != endOfFile) window.reach(window.indexOf(window.horizon()));
    return {window.pointerTo(0), window.horizon()};
}

std::vector<Lexeme> scanBroken(const Lexicon& lexicon, std::string_view text, NameTable& names, int nonterminal) {
    if (!lexicon.lines.exist()) return scanAll(lexicon, text, names);
    Lexicon withoutLayout = lexicon;
    withoutLayout.lines = {};
    std::vector<Lexeme> plain = scanAll(withoutLayout, text, names);
    const Lexeme last = plain.back();
    plain.pop_back();
    plain = withMissingBrackets(lexicon, text, plain);

    LineFilter lines(lexicon, text, nonterminal);
    std::vector<Lexeme> tokens;
    tokens.reserve(plain.size() + plain.size() / 2); // Room for the layout's own, in all but odd texts.
    std::vector<Lexeme> batch(LineFilter::mostFrom(Scanner::maxBatch));
    for (std::span<const Lexeme> rest = plain; !rest.empty();) {
        const auto some = rest.first(std::min<std::size_t>(rest.size(), Scanner::maxBatch));
        tokens.insert(tokens.end(), batch.data(), lines.filter(some, batch.data()));
        rest = rest.subspan(some.size());
    }
    tokens.insert(tokens.end(), batch.data(), lines.finish(batch.data()));
    std::erase_if(tokens, [](const Lexeme& token) { return token.fault == Fault::missingBracket; });
    tokens.push_back(last);
    return tokens;
}

} // namespace agrt
