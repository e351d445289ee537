#pragma once

#include "tests/support/checked_spec.hpp"

namespace sorts_test {

/// Declarations and nonterminals that every example may use. An example's own productions come first.
inline const std::string common = R"(
    language t;
    token id = /[a-z]+/;
    token num = /[0-9]+/;
    type int, bool;
    type array(size: Int, of: Type);
    nominal type record(fields: Scope);
    enum Kind { variable, constant }
    syn type: Type copy;
    syn count: Int = 0;
    inh depth: Int = 0;
    chain offset: Int = 0;
    names vars { type: Type; kind: Kind = variable; }
    names methods overloaded by params { params: [Type]; }
    fn numeric(t: Type): Bool = t == int;
    rule expect(e: Node, t: Type) { require e.type == t else "wrong" at e; }
    E : num { E.type = int; } ;
    Plain : 'plain' ;
)";

/// A term on one line, with names for its indices.
std::string show(const ag::Term& term, const ag::Spec& spec, const std::vector<ag::Variable>& variables,
                 const ag::Production* production = nullptr);
/// The rules of the first production.
std::string showRules(const ag::Spec& spec);

/// How the model breaks what the later stages rely on: exact sorts, and variables that are bound once and read in
/// reach.
std::string breachesOfContract(const ag::Spec& spec);

} // namespace sorts_test
