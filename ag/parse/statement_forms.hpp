#pragma once

#include "ag/parse/syntax.hpp"

namespace ag::syntax {

inline bool isEquation(const Phrase& phrase) {
    return phrase.form == Phrase::Form::equation || phrase.form == Phrase::Form::afterEquation;
}

/// Whether the target of an equation has the form `name.attribute`.
inline bool hasPlainTarget(const Phrase& equation) {
    const Phrase& target = equation.operands[0];
    return target.form == Phrase::Form::member && target.operands[0].form == Phrase::Form::name;
}

/// What an equation or a `let` defines, and so what a refinement can replace. Empty for any other statement.
inline Word definedBy(const Phrase& statement) {
    if (statement.form == Phrase::Form::let) return statement.word;
    if (!isEquation(statement) || !hasPlainTarget(statement)) return {};
    const Phrase& target = statement.operands[0];
    const char* after = statement.form == Phrase::Form::afterEquation ? " after" : "";
    return {target.operands[0].word.text + "." + target.word.text + after, target.where};
}

} // namespace ag::syntax
