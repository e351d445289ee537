#pragma once

// How each terminal of the grammar is read. A function takes its terminal and gives it, or takes nothing.

#include "ag/parse/reader.hpp"

namespace ag::parse::read {

using Result = std::optional<syntax::Word>;

/// One of some words or punctuation marks, separated by spaces.
Result spelling(Reader& reader, std::string_view spellings);
/// The same, but a syntax error does not list it: an operator, or something rare.
Result unlisted(Reader& reader, std::string_view spellings);
/// Takes nothing, but succeeds only before one of the spellings.
Result before(Reader& reader, std::string_view spellings);

/// A mark that the text of a string follows.
Result beforeText(Reader& reader, std::string_view mark);

/// Never succeeds, and stops the parse with this message.
Result refusal(Reader& reader, std::string_view message);
/// Never succeeds, but has a message for a word that is close to one of some keywords.
Result misspelling(Reader& reader, std::string_view keywords);

// For these, `what` is what a syntax error calls the terminal. If it is empty, the terminal is not listed.
Result name(Reader& reader, std::string_view what);
Result number(Reader& reader, std::string_view what);
Result literal(Reader& reader, std::string_view what);
Result pattern(Reader& reader, std::string_view what);
/// The text between backticks.
Result program(Reader& reader, std::string_view what);
/// A string in which braces are plain text.
Result plainString(Reader& reader, std::string_view what);
/// The text of a string up to its next interpolation or its end.
Result stringPiece(Reader& reader, std::string_view what);
/// A diagnostic's code: words joined by hyphens.
Result code(Reader& reader, std::string_view what);

/// The end of the code that starts with a word.
std::uint32_t endOfCode(std::string_view text, const Lexeme& word);

} // namespace ag::parse::read
