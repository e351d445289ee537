// The parts of a generated source file, in the order in which they stand in it.
#pragma once

#include "ag/emit/tables.hpp"
#include "ag/emit/unit.hpp"

namespace ag::emit {

/// Token kinds, constants and the words of nodes; the Checker; the X3 rules.
void writeDeclarations(Unit& unit, Code& out, TablePrinter& tables);
void writeFrames(const Unit& unit, Code& out);
void writeProcedures(const Unit& unit, Code& out);
/// The tables that the rules name go to `tables`.
void writeGrammar(Unit& unit, Code& out, TablePrinter& tables);
/// What the runtime calls.
void writeCheckerMethods(const Unit& unit, Code& out, TablePrinter& tables);

} // namespace ag::emit
