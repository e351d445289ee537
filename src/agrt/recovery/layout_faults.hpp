#pragma once

// The mistakes that only a language with modes or a layout can have.

#include <agrt/diagnostics/diagnostic.hpp>
#include <agrt/lex/lexicon.hpp>

namespace agrt {

/// The message for a fault at a token with this text.
std::string describe(Fault fault, std::string_view text);

/// Takes out the tokens that only mark a wrongly indented line, and reports them. False if a limit was passed.
bool takeFaults(std::vector<Lexeme>& tokens, const Source& source, Diagnostics& errors);

/// The dedent that closes an indent.
TokenIndex dedentFor(const LineTokens& lines, std::span<const Lexeme> tokens, TokenIndex indent);
/// The token after the line that starts at `first`, and after the block under it.
TokenIndex afterStatement(const LineTokens& lines, std::span<const Lexeme> tokens, TokenIndex first);

} // namespace agrt
