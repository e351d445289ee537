#pragma once

namespace ag::parse {

/// How deep brackets, blocks and right operands may nest. The parser recurses once for each level.
inline constexpr int maxSpecNesting = 100;

/// How deep operators may stack up, as in `a + b + c`, counting the nesting around them. Later stages recurse over the
/// tree, and Clang refuses C++ that nests more than 256 deep.
inline constexpr int maxOperatorChain = 200;

/// A file with more syntax errors than this is probably not a spec.
inline constexpr int maxSpecSyntaxErrors = 100;

} // namespace ag::parse
