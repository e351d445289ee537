#include <agrt/lex/token_window.hpp>

#include <agrt/lex/scanner.hpp>

#include <algorithm>
#include <cstring>
#include <new>

namespace agrt {

template <class T>
void TokenWindow::Column<T>::setFirst(TokenIndex first) {
    origin_ = reinterpret_cast<std::uintptr_t>(items_.get()) - std::size_t{first} * sizeof(T);
}

template <class T>
void TokenWindow::Column<T>::reserve(TokenIndex first, std::size_t capacity) {
    T* const old = items_.release();
    T* const grown = static_cast<T*>(std::realloc(old, capacity * sizeof(T)));
    items_.reset(grown != nullptr ? grown : old);
    if (grown == nullptr) throw std::bad_alloc();
    setFirst(first);
}

template <class T>
void TokenWindow::Column<T>::slide(TokenIndex first, TokenIndex limit) {
    std::memmove(items_.get(), at(first), (limit - first) * sizeof(T));
    setFirst(first);
}

void TokenWindow::forEachColumn(auto action) {
    action(kinds_);
    action(begins_);
    action(ends_);
    action(names_);
}

TokenWindow::TokenWindow(const Lexicon& lexicon, std::string_view text, NameTable& names)
    : scanner_(std::make_unique<Scanner>(lexicon, text, names)) {
    const auto size = static_cast<std::uint32_t>(text.size());
    last_.span = {size, size};
    refill(0);
}

TokenWindow::TokenWindow(std::span<const Lexeme> tokens) : last_(tokens.back()) {
    makeRoom(tokens.size());
    for (const Lexeme& token : tokens) append(token);
}

TokenWindow::TokenWindow(TokenWindow&&) noexcept = default;
TokenWindow& TokenWindow::operator=(TokenWindow&&) noexcept = default;
TokenWindow::~TokenWindow() = default;

void TokenWindow::refill(TokenIndex i) {
    const TokenIndex needed = pins_.empty() ? i : std::min(i, pins_.back());
    while (i >= limit_) {
        if (!scanner_) {
            makeRoom(1);
            append(last_);
            continue;
        }
        if (needed > 0) discardBefore(std::min(needed - 1, limit_));
        makeRoom(Scanner::batchLimit);
        limit_ += scanner_->scan({kinds_.at(limit_), begins_.at(limit_), ends_.at(limit_), names_.at(limit_)});
        if (scanner_->done()) scanner_.reset();
    }
}

void TokenWindow::discardBefore(TokenIndex i) {
    // Moving no more tokens than are dropped keeps the total linear.
    if (i <= first_ || i - first_ < limit_ - i) return;
    first_ = i;
    forEachColumn([&](auto& column) { column.slide(first_, limit_); });
}

void TokenWindow::makeRoom(std::size_t count) {
    if (held() + count <= capacity_) return;
    const std::size_t capacity = 2 * (held() + count);
    forEachColumn([&](auto& column) { column.reserve(first_, capacity); });
    capacity_ = capacity;
}

void TokenWindow::append(const Lexeme& token) {
    *kinds_.at(limit_) = token.kind;
    *begins_.at(limit_) = token.span.begin;
    *ends_.at(limit_) = token.span.end;
    *names_.at(limit_) = token.name;
    ++limit_;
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
