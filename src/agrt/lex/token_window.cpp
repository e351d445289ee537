#include <agrt/lex/token_window.hpp>

#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <new>

namespace agrt {

TokenWindow::TokenWindow(const Lexicon& lexicon, std::string_view text, NameTable& names)
    : scanner_(std::make_unique<Scanner>(lexicon, text, names)) {
    const auto size = static_cast<std::uint32_t>(text.size());
    last_.span = {size, size};
    refill(0);
}

TokenWindow::TokenWindow(std::span<const Lexeme> tokens) : last_(tokens.back()) {
    makeRoom(tokens.size());
    std::ranges::copy(tokens, at(0));
    limit_ = static_cast<TokenIndex>(tokens.size());
    horizon_ = at(limit_);
}

TokenWindow::TokenWindow(TokenWindow&&) noexcept = default;
TokenWindow& TokenWindow::operator=(TokenWindow&&) noexcept = default;
TokenWindow::~TokenWindow() = default;

void TokenWindow::refill(TokenIndex i) {
    const TokenIndex needed = pins_.empty() ? i : std::min(i, pins_.back());
    while (i >= limit_) {
        if (!scanner_) {
            makeRoom(1);
            *at(limit_++) = last_;
            continue;
        }
        if (needed > 0) discardBefore(std::min(needed - 1, limit_));
        makeRoom(Scanner::batchLimit);
        limit_ += scanner_->scan(at(limit_));
        if (scanner_->done()) scanner_.reset();
    }
    horizon_ = at(limit_);
}

void TokenWindow::discardBefore(TokenIndex i) {
    // Moving no more tokens than are dropped keeps the total linear.
    if (i <= first_ || i - first_ < limit_ - i) return;
    std::copy(at(i), at(limit_), tokens_.get());
    setFirst(i);
}

void TokenWindow::makeRoom(std::size_t count) {
    if (held() + count <= capacity_) return;
    const std::size_t capacity = 2 * (held() + count);
    Lexeme* const old = tokens_.release();
    auto* const grown = static_cast<Lexeme*>(std::realloc(old, capacity * sizeof(Lexeme)));
    tokens_.reset(grown != nullptr ? grown : old);
    if (grown == nullptr) throw std::bad_alloc();
    capacity_ = capacity;
    setFirst(first_);
}

void TokenWindow::setFirst(TokenIndex first) {
    first_ = first;
    const std::uintptr_t oldOrigin = origin_;
    origin_ = reinterpret_cast<std::uintptr_t>(tokens_.get()) - first * sizeof(Lexeme);
    for (const Cursor* cursor = cursors_; cursor != nullptr; cursor = cursor->older_)
        cursor->token_ = at((reinterpret_cast<std::uintptr_t>(cursor->token_) - oldOrigin) / sizeof(Lexeme));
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
