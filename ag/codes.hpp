#pragma once

#include <agrt/diagnostics/codes.hpp>

namespace ag {

/// What agc may report about a spec or its tests. tests/ag/codes triggers each.
inline constexpr agrt::CodeInfo specCodes[]{
    {"ambiguity", "Two alternatives match the same input."},
    {"ambiguous-name", "A name in a rule could mean several things."},
    {"arity", "A function or a type has the wrong number of arguments."},
    {"circular", "Attributes depend on each other in every program."},
    {"conflict", "Two imports replace the same thing."},
    {"cycle", "Imports or definitions lead back to themselves."},
    {"duplicate-equation", "An attribute has two equations."},
    {"duplicate-name", "A name is defined twice."},
    {"empty-token", "A token or skip matches the empty text."},
    {"error-comparison", "A value is compared with the error value, which gives no answer."},
    {"grammar", "A part of the grammar is useless or cannot be parsed."},
    {"hidden-token", "All that a token matches goes to others."},
    {"import", "An import cannot be found or read."},
    {"incomplete", "Something that every spec or declaration needs is missing."},
    {"left-operand", "A rule asks for what a left operand, which is parsed first, cannot have."},
    {"limit", "The spec passes a limit of agc."},
    {"misplaced", "A form cannot stand where it does."},
    {"missing-equation", "An attribute has no equation."},
    {"not-visible", "A name is looked up where its entry cannot be visible yet."},
    {"pattern", "A token's pattern is malformed."},
    {"precedence", "An operator lacks a precedence, or has one that cannot work."},
    {"scope", "A scope covers the wrong phrases."},
    {"sort", "A value has the wrong sort."},
    {"syntax", "The text does not follow the grammar of specs."},
    {"test", "A test is malformed, or fails."},
    {"unknown-name", "Nothing has this name."},
    {"unused", "A pattern binds a name that nothing reads."},
};
using SpecCode = agrt::RegisteredCode<specCodes>;

} // namespace ag
