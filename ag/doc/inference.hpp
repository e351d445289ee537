#pragma once

#include "ag/doc/notation.hpp"
#include "ag/model/spec.hpp"

namespace ag::doc {

/// Each part is HTML.
struct InferenceRule {
    std::vector<std::string> premises;
    std::string judgement;            ///< The alternative, and its type if it has one.
    std::vector<std::string> results; ///< Its other attributes, and what it declares.
};

/// One rule for each way in which the alternative can get its type. What would be an error is left out, and the
/// condition that avoids it becomes a premise.
std::vector<InferenceRule> inferenceRules(const Spec& spec, const Production& production,
                                          const syntax::Alternative& written, Vocabulary vocabulary);

} // namespace ag::doc
