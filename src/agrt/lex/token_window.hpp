#pragma once

#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/name_table.hpp>

#include <cstdlib>
#include <memory>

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

    [[nodiscard]] TokenKind kind(TokenIndex i) const { return *kinds_.at(i); }
    [[nodiscard]] std::uint32_t begin(TokenIndex i) const { return *begins_.at(i); }
    [[nodiscard]] std::uint32_t end(TokenIndex i) const { return *ends_.at(i); }
    /// 0 unless the token's kind is a name.
    [[nodiscard]] NameId name(TokenIndex i) const { return *names_.at(i); }
    [[nodiscard]] Lexeme lexeme(TokenIndex i) const { return {{begin(i), end(i)}, name(i), kind(i)}; }

    /// Makes token `i` readable; past the end, all are endOfFile. May discard the tokens before both `i - 1` and the
    /// token before each pin.
    void reach(TokenIndex i) {
        if (i >= limit_) [[unlikely]]
            refill(i);
    }
    /// Keeps the tokens from `i - 1` on, until the matching unpin().
    void pin(TokenIndex i) { pins_.push_back(pins_.empty() || i < pins_.back() ? i : pins_.back()); }
    void unpin() { pins_.pop_back(); }
    [[nodiscard]] bool holds(TokenIndex i) const { return first_ <= i && i < limit_; }
    /// How many tokens are in memory.
    [[nodiscard]] std::size_t held() const { return limit_ - first_; }

private:
    /// One field of the held tokens. It grows by realloc, which moves a large array without copying it.
    template <class T>
    class Column {
    public:
        [[nodiscard]] T* at(TokenIndex i) const { return reinterpret_cast<T*>(origin_ + std::size_t{i} * sizeof(T)); }
        void reserve(TokenIndex first, std::size_t capacity);
        /// Moves the tokens from `first` to `limit` to the front.
        void slide(TokenIndex first, TokenIndex limit);

    private:
        struct Free {
            void operator()(T* items) const { std::free(items); }
        };
        void setFirst(TokenIndex first);

        std::uintptr_t origin_ = 0; ///< The address that token 0 would have.
        std::unique_ptr<T, Free> items_;
    };

    void refill(TokenIndex i);
    void discardBefore(TokenIndex i);
    void makeRoom(std::size_t count);
    void append(const Lexeme& token);
    void forEachColumn(auto action);

    TokenIndex limit_ = 0;
    TokenIndex first_ = 0;
    Column<TokenKind> kinds_;
    Column<std::uint32_t> begins_;
    Column<std::uint32_t> ends_;
    Column<NameId> names_;
    std::size_t capacity_ = 0;
    std::vector<TokenIndex> pins_;     ///< Each is the least of the pins up to it.
    std::unique_ptr<Scanner> scanner_; ///< Null once the text is used up.
    Lexeme last_;
};

/// Every token of a text, ending with one endOfFile.
std::vector<Lexeme> scanAll(const Lexicon& lexicon, std::string_view text, NameTable& names);

} // namespace agrt
