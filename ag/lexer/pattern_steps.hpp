#pragma once

#include "ag/lexer/automaton.hpp"
#include "ag/lexer/regex.hpp"

#include <map>

namespace ag::lexer {

/// Adds the steps of a pattern that agrt::PatternRunner is to run, and gives the first. Of its groups, only those in
/// `groups`, by number, are marked. Throws TooLarge, which blames `rule`.
agrt::StepIndex addSteps(const Regex& regex, const std::map<int, agrt::GroupId>& groups, int rule,
                         Automaton& automaton);

/// The ids of those of a pattern's groups that have names. It adds the names that are new.
std::map<int, agrt::GroupId> namedGroups(const std::vector<std::string>& names, Automaton& automaton);

} // namespace ag::lexer
