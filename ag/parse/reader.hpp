#pragma once

#include "ag/codes.hpp"
#include "ag/parse/lexeme.hpp"
#include "ag/parse/syntax.hpp"

#include <agrt/diagnostics/diagnostic.hpp>

namespace ag::parse {

/// What the parser gives up on after an error.
enum class Unit { statement, alternative, declaration };

/// The place in the source, and what was expected there.
///
/// It never moves back. Once the grammar fails after taking a lexeme, X3's iterator is behind the reader, and every
/// terminal fails until a recovery point reports the error. So parsing is linear, and the error is where it stopped.
class Reader {
public:
    Reader(const agrt::Source& source, agrt::Diagnostics& diagnostics);

    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::uint32_t offset() const { return offset_; }
    [[nodiscard]] const char* position() const { return text_.data() + offset_; }
    [[nodiscard]] bool isAt(const char* iterator) const { return iterator == position() && !failure_; }
    [[nodiscard]] agrt::Location at(Span span) const { return {&source_, span}; }

    /// The next lexeme, or one further on.
    [[nodiscard]] Lexeme peek(int ahead = 0) const;
    /// From a lexeme's start to the last one taken, or an empty span if there was none since.
    [[nodiscard]] agrt::Location since(std::uint32_t begin) const { return at({std::min(begin, offset_), offset_}); }
    void moveTo(std::uint32_t offset);
    /// Moves into a string, where there are no blanks or comments to skip.
    void moveToText(std::uint32_t offset);
    /// Moves past a span and gives it as a word.
    syntax::Word take(Span span);

    /// Notes something that could have stood here.
    void expect(std::string what);
    [[nodiscard]] std::size_t expectations() const { return expected_.size(); }
    void keepExpectations(std::size_t count) { expected_.resize(count); }
    /// Stops the parse of the current unit with a message of its own.
    void fail(Span span, std::string message, SpecCode code = "syntax");
    void fail(agrt::Diagnostic diagnostic);
    /// Reports a mistake that does not disturb the parse.
    void report(Span span, std::string message);
    /// Reports why the unit that started at `begin` failed, and moves past it.
    void recover(Unit unit, std::uint32_t begin);

    /// Goes one level deeper, or fails at the nesting limit. `leave` must follow either way.
    bool enter();
    void leave() { --depth_; }
    /// A chain's height counts that of its operands. `endChain` takes what `beginChain` gave.
    int beginChain();
    bool lengthenChain(Span link);
    void endChain(int outerHeight) { height_ = std::max(height_, outerHeight); }

private:
    [[nodiscard]] agrt::Diagnostic unexpected() const;
    void report(agrt::Diagnostic diagnostic);

    const agrt::Source& source_;
    std::string_view text_;
    agrt::Diagnostics& diagnostics_;
    std::uint32_t offset_ = 0;
    Lexeme next_;
    std::vector<std::string> expected_;
    std::optional<agrt::Diagnostic> failure_;
    std::optional<std::uint32_t> explained_; ///< An error here only follows from the one before.
    int errors_ = 0;
    int depth_ = 0;
    int height_ = 0;
};

} // namespace ag::parse
