#pragma once

#include "ag/model/spec.hpp"

namespace ag::grammar {

/// A right side in which each nonterminal names a routine, or is `absent` for the left operand.
struct Alternative {
    int production = 0;
    std::vector<Symbol> items;
    bool repeated = false; ///< Its production is also in another alternative, so it must share nothing.
    int precedence = 0;    ///< Of a tail: the `prec` of the production that has the left operand.
    bool greedy = false;   ///< Its production is, or one to which it hands the left operand.
};

/// The alternatives of one routine.
struct Outline {
    std::string name;
    int nonterminal = 0;
    bool takesLeft = false;
    std::vector<Alternative> starts{};
    std::vector<Alternative> tails{};
};

/// Removes left recursion. With `P : R '.' id | id` and `R : P | 'super'`, the head P starts with `id` or
/// `R_first '.' id` and has the tail `R_rest '.' id`, where R_first is `'super'` and R_rest is the left operand.
std::vector<Outline> outlineRoutines(const Spec& spec, const std::vector<int>& heads);

} // namespace ag::grammar
