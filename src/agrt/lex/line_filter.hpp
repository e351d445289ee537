#pragma once

#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/limits.hpp>

#include <memory>
#include <optional>
#include <vector>

namespace agrt {

/// How far a line is indented, measured twice so that a result that depends on the width of a tab is noticed.
struct Indentation {
    std::uint32_t wide = 0;   ///< With a tab stop every 8 columns.
    std::uint32_t narrow = 0; ///< With one at each.

    /// Of the line that holds the offset.
    static Indentation at(std::string_view text, std::uint32_t offset);
};

/// Puts the tokens of a layout among those of the scanner. They are empty. A line end and a dedent lie at the end of
/// the token before them, and an indent at the start of the one after, so no phrase takes in the blanks around it.
class LineFilter {
public:
    /// The text is to be read as the nonterminal.
    LineFilter(const Lexicon& lexicon, std::string_view text, int nonterminal);

    /// The most tokens that `filter` and then `finish` write: for each, a line end, a fault, an indent and its dedent.
    static constexpr std::size_t mostFrom(std::size_t tokens) { return 5 * tokens + maxIndentLevels + 1; }
    /// Room for a batch of the scanner's.
    Lexeme* inbox() { return reinterpret_cast<Lexeme*>(inbox_.get()); }

    /// Each gives the end of what it wrote.
    Lexeme* filter(std::span<const Lexeme> tokens, Lexeme* output);
    Lexeme* finish(Lexeme* output);

private:
    struct Level {
        Indentation indentation;
        Indentation former; ///< Differs once an unaligned line has been taken to be on this level.
    };

    void takeRare(const Lexeme& token);
    void startLine(const Lexeme& token, std::uint32_t lineAt);
    void indentTo(Indentation indentation, const Lexeme& token);
    void dedentTo(Indentation indentation, const Lexeme& token);
    void addAfterLast(TokenKind kind) { *output_++ = {{last_.span.end, last_.span.end}, 0, kind}; }
    void addFault(Fault fault, const Lexeme& token);
    [[nodiscard]] std::uint32_t lineBreakFrom(std::uint32_t offset) const;

    std::span<const TokenTraits> traits_;
    LineTokens kinds_;
    std::string_view text_;
    bool endsLastLine_;
    std::unique_ptr<std::byte[]> inbox_;
    std::vector<std::int8_t> nesting_; ///< By kind, as in the traits; but `rare` if takeRare must see the token.
    Lexeme* output_ = nullptr;
    Lexeme last_;                 ///< The last token that was passed on; at first, endOfFile.
    std::uint32_t gapBegin_ = 0;  ///< The end of that, or of a joiner after it.
    std::uint32_t nextBreak_ = 0; ///< No line break lies between gapBegin_ and here.
    std::int32_t depth_ = 0;      ///< The open brackets that pause the layout. Below 0 after a stray closer.
    std::vector<std::int32_t> outerDepths_;
    std::optional<std::uint32_t> lineAt_ = 0; ///< In a line that has begun, and holds no token yet.
    std::vector<Level> levels_{{}};
    bool isTooDeep_ = false;
};

} // namespace agrt
