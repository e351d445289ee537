#pragma once

// The parts of a generated source file, in the order in which they stand in it.

#include "ag/emit/layout.hpp"

namespace ag::emit {

/// Token kinds, type constructors and the like; the Node; the Checker; the X3 rules.
void writeDeclarations(Unit& unit, Code& out);
/// The spec's functions and shared checks, and what the Checker overrides.
void writeFunctions(Unit& unit, Code& out);
/// The semantic actions and the steps of one alternative.
void writeActions(Unit& unit, Code& out, int production, const Layout& layout);
void writeDecisions(Unit& unit, Code& out);
void writeGrammar(Unit& unit, Code& out, const std::vector<Layout>& layouts);
/// The fields of the agrt::Language after its fingerprint. Their tables go to `out`.
std::vector<std::string> writeDescription(Unit& unit, Code& out);

std::string decisionName(int decision);
std::string leapName(int routine);

} // namespace ag::emit
