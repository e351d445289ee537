#pragma once

#include "ag/explain/derivation.hpp"

namespace ag::explain {

/// About a screenful.
inline constexpr unsigned defaultSteps = 20;
/// Each step may indent the lines below it, so the text grows with the square of their number.
inline constexpr unsigned maxSteps = 1000;

/// The derivation of each fact as a tree of lines, with the steps nearest to it up to that number. The focus is the
/// place that was asked about: a value of that phrase is never left out.
std::string derivationText(Derivations& derivations, const std::vector<Fact>& facts, agrt::Span focus, unsigned steps);

/// "for `a + b` at 3:7", and any remark.
std::string describeSubject(const agrt::Result& result, const Fact& fact);

} // namespace ag::explain
