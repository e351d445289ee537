#pragma once

namespace ag {

/// How many `let`s may wait on later ones at once. Each is checked inside the one that reads it, on the stack.
inline constexpr int maxForwardLets = 50;

/// Each arm of a `match` nests in the one before it, and Clang refuses C++ that nests more than 256 deep.
inline constexpr int maxMatchArms = 100;

/// How many terms `super` may stand for. Each use copies them, so refinements that use it twice double the size.
inline constexpr int maxSuperSize = 10'000;

/// A scope has a bit for each namespace that passes through it.
inline constexpr int maxNamespacesWithScopeOf = 32;

/// Lists of lists of lists. Each is a C++ template inside another, and `let`s could otherwise stack them without end.
inline constexpr int maxListDepth = 100;

} // namespace ag
