#pragma once

#include <agrt/inline.hpp>
#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/name_table.hpp>
#include <agrt/values/blocks.hpp>

#include <limits>
#include <memory>

namespace agrt {

class LineFilter;
class NameClasses;
class Scanner;

/// The tokens around the parser's position, scanned as they are reached. Token 0 is readable from the start.
/// They move only while none is pinned, so whoever calls `reach` or the first `pin` must renew its pointers.
class TokenWindow {
public:
    /// The lexicon's tables, the text and the name table must outlive the window. The text is to be read as
    /// `nonterminal`.
    TokenWindow(const Lexicon& lexicon, std::string_view text, NameTable& names, int nonterminal = 0);
    /// Copies tokens that are already known, as they are reached, so they must outlive the window. The last is
    /// endOfFile.
    explicit TokenWindow(std::span<const Lexeme> tokens);
    /// Of an empty text.
    TokenWindow();
    TokenWindow(TokenWindow&&) noexcept;
    TokenWindow& operator=(TokenWindow&&) noexcept;
    ~TokenWindow();

    /// From token `first` on, names get the kind that the table gives them when they are scanned.
    void classifyWith(const NameClasses& classes, TokenIndex first);
    /// Asks the table again for those that are scanned already.
    void classifyFrom(TokenIndex first);

    [[nodiscard]] Lexeme lexeme(TokenIndex i) const { return *at(i); }

    /// Makes token `i` readable; a few past the end are endOfFile too. May discard the unpinned ones before `i - 1`.
    void reach(TokenIndex i) {
        if (i >= limit_) [[unlikely]]
            refill(i);
    }

    [[nodiscard]] const Lexeme* pointerTo(TokenIndex i) const { return at(i); }
    [[nodiscard]] TokenIndex indexOf(const Lexeme* token) const {
        return static_cast<TokenIndex>((reinterpret_cast<std::uintptr_t>(token) - origin_) / sizeof(Lexeme));
    }
    /// One past the last readable token. It reads as endOfFile, so a search needs no other bound.
    [[nodiscard]] const Lexeme* horizon() const { return horizon_; }
    /// Reaches the token after this one.
    AGRT_INLINE const Lexeme* after(const Lexeme* token) {
        if (++token == horizon_) [[unlikely]]
            return reachHorizon();
        return token;
    }

    /// Keeps the tokens from `i - 1` on where they are, until the matching unpin(). A later pin is not for earlier
    /// tokens than the first.
    void pin(TokenIndex i) {
        if (pins_++ == 0 && i - first_ > worthDiscarding) discardBefore(i - 1);
    }
    void unpin() { --pins_; }
    /// No token will move, whether or not pins and unpins match.
    void keepAll() { pins_ = std::numeric_limits<int>::max() / 2; }
    [[nodiscard]] bool holds(TokenIndex i) const { return first_ <= i && i < limit_; }
    /// How many tokens are in memory.
    [[nodiscard]] std::size_t held() const { return limit_ - first_; }

private:
    /// A pin leaves fewer tokens than this before it, which still fit the nearest caches.
    static constexpr TokenIndex worthDiscarding = 2048;

    [[nodiscard]] Lexeme* at(TokenIndex i) const { return reinterpret_cast<Lexeme*>(origin_ + i * sizeof(Lexeme)); }
    void refill(TokenIndex i);
    void scanLines();
    void copyKnown();
    const Lexeme* reachHorizon();
    void discardBefore(TokenIndex i);
    void makeRoom(std::size_t count) { storage_.commit((held() + count + 1) * sizeof(Lexeme)); }
    void setFirst(TokenIndex first);
    void markHorizon();

    std::uintptr_t origin_ = 0; ///< The address that token 0 would have.
    const Lexeme* horizon_ = nullptr;
    TokenIndex limit_ = 0;
    TokenIndex first_ = 0;
    int pins_ = 0;
    Reservation storage_;
    std::unique_ptr<Scanner> scanner_;  ///< Null once the text is used up.
    std::unique_ptr<LineFilter> lines_; ///< Null without a layout.
    std::span<const Lexeme> known_;     ///< Those that are still to be copied.
    const NameClasses* classes_ = nullptr;
    TokenIndex firstClassified_ = 0;
    Lexeme last_;
};

/// Every token of a text, ending with one endOfFile.
std::vector<Lexeme> scanAll(const Lexicon& lexicon, std::string_view text, NameTable& names, int nonterminal = 0);
/// The same for a text that did not parse as the nonterminal. A bracket that lacks its partner does not pause the
/// layout of all that follows.
std::vector<Lexeme> scanBroken(const Lexicon& lexicon, std::string_view text, NameTable& names, int nonterminal);

} // namespace agrt
