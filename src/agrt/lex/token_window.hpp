#pragma once

#include <agrt/inline.hpp>
#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/name_table.hpp>

#include <cstdlib>
#include <memory>
#include <utility>

namespace agrt {

class Scanner;

/// The tokens around the parser's position, scanned as they are reached. Token 0 is readable from the start.
class TokenWindow {
public:
    /// The lexicon's tables, the text and the name table must outlive the window.
    TokenWindow(const Lexicon& lexicon, std::string_view text, NameTable& names);
    /// Copies tokens that are already known. The last is endOfFile.
    explicit TokenWindow(std::span<const Lexeme> tokens);
    TokenWindow(TokenWindow&&) noexcept;
    TokenWindow& operator=(TokenWindow&&) noexcept;
    ~TokenWindow();

    [[nodiscard]] Lexeme lexeme(TokenIndex i) const { return *at(i); }
    [[nodiscard]] TokenKind kind(TokenIndex i) const { return at(i)->kind; }
    [[nodiscard]] std::uint32_t begin(TokenIndex i) const { return at(i)->span.begin; }
    [[nodiscard]] std::uint32_t end(TokenIndex i) const { return at(i)->span.end; }
    /// 0 unless the token's kind is a name.
    [[nodiscard]] NameId name(TokenIndex i) const { return at(i)->name; }

    /// Makes token `i` readable; past the end, all are endOfFile. May discard the tokens before both `i - 1` and the
    /// token before each pin.
    void reach(TokenIndex i) {
        if (i >= limit_) [[unlikely]]
            refill(i);
    }

    /// Keeps a pointer on its token while the window moves. The newest is the first to go.
    class Cursor {
    public:
        Cursor(TokenWindow& window, const Lexeme*& token)
            : window_(window), token_(token), older_(std::exchange(window.cursors_, this)) {}
        Cursor(const Cursor&) = delete;
        ~Cursor() { window_.cursors_ = older_; }

    private:
        friend TokenWindow;
        TokenWindow& window_;
        const Lexeme*& token_;
        Cursor* older_;
    };
    [[nodiscard]] const Lexeme* pointerTo(TokenIndex i) const { return at(i); }
    [[nodiscard]] TokenIndex indexOf(const Lexeme* token) const {
        return static_cast<TokenIndex>((reinterpret_cast<std::uintptr_t>(token) - origin_) / sizeof(Lexeme));
    }
    /// One past the last readable token.
    [[nodiscard]] const Lexeme* horizon() const { return horizon_; }
    /// Moves a pointer that has a Cursor to the next token, and reaches that.
    AGRT_INLINE void advance(const Lexeme*& token) {
        if (++token == horizon_) [[unlikely]]
            refill(limit_);
    }

    /// Keeps the tokens from `i - 1` on, until the matching unpin().
    void pin(TokenIndex i) { pins_.push_back(pins_.empty() || i < pins_.back() ? i : pins_.back()); }
    void unpin() { pins_.pop_back(); }
    [[nodiscard]] bool holds(TokenIndex i) const { return first_ <= i && i < limit_; }
    /// How many tokens are in memory.
    [[nodiscard]] std::size_t held() const { return limit_ - first_; }

private:
    struct Free {
        void operator()(Lexeme* tokens) const { std::free(tokens); }
    };

    [[nodiscard]] Lexeme* at(TokenIndex i) const { return reinterpret_cast<Lexeme*>(origin_ + i * sizeof(Lexeme)); }
    [[gnu::cold]] void refill(TokenIndex i);
    void discardBefore(TokenIndex i);
    void makeRoom(std::size_t count);
    void setFirst(TokenIndex first);

    std::uintptr_t origin_ = 0; ///< The address that token 0 would have.
    const Lexeme* horizon_ = nullptr;
    Cursor* cursors_ = nullptr;
    TokenIndex limit_ = 0;
    TokenIndex first_ = 0;
    std::unique_ptr<Lexeme, Free> tokens_; ///< Grows by realloc, which moves a large array without copying it.
    std::size_t capacity_ = 0;
    std::vector<TokenIndex> pins_;     ///< Each is the least of the pins up to it.
    std::unique_ptr<Scanner> scanner_; ///< Null once the text is used up.
    Lexeme last_;
};

/// Every token of a text, ending with one endOfFile.
std::vector<Lexeme> scanAll(const Lexicon& lexicon, std::string_view text, NameTable& names);

} // namespace agrt
