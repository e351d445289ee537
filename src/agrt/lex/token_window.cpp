#include <agrt/lex/token_window.hpp>

#include <agrt/lex/scanner.hpp>

#include <algorithm>

namespace agrt {

namespace {
/// Room for look-ahead past the end.
constexpr std::size_t spareEnds = 32;
} // namespace

TokenWindow::TokenWindow(const Lexicon& lexicon, std::string_view text, NameTable& names)
    : storage_((text.size() + Scanner::batchLimit + spareEnds) * sizeof(Lexeme)),
      scanner_(std::make_unique<Scanner>(lexicon, text, names)) {
    const auto size = static_cast<std::uint32_t>(text.size());
    last_.span = {size, size};
    makeRoom(0);
    setFirst(0);
    refill(0);
}

TokenWindow::TokenWindow(std::span<const Lexeme> tokens)
    : storage_((tokens.size() + spareEnds) * sizeof(Lexeme)), last_(tokens.back()) {
    makeRoom(tokens.size());
    limit_ = static_cast<TokenIndex>(tokens.size());
    setFirst(0);
    std::ranges::copy(tokens, at(0));
}

TokenWindow::TokenWindow(TokenWindow&&) noexcept = default;
TokenWindow& TokenWindow::operator=(TokenWindow&&) noexcept = default;
TokenWindow::~TokenWindow() = default;

void TokenWindow::refill(TokenIndex i) {
    while (i >= limit_) {
        if (!scanner_) {
            makeRoom(1);
            *at(limit_++) = last_;
            continue;
        }
        if (pins_ == 0 && i > 0) discardBefore(std::min(i - 1, limit_));
        makeRoom(Scanner::batchLimit);
        limit_ += scanner_->scan(at(limit_));
        if (scanner_->done()) scanner_.reset();
    }
    markHorizon();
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

std::vector<Lexeme> scanAll(const Lexicon& lexicon, std::string_view text, NameTable& names) {
    TokenWindow window(lexicon, text, names);
    std::vector<Lexeme> tokens;
    for (TokenIndex i = 0; tokens.empty() || tokens.back().kind != endOfFile; ++i) {
        window.reach(i);
        tokens.push_back(window.lexeme(i));
    }
    return tokens;
}

} // namespace agrt
