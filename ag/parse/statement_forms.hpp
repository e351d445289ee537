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

/// "D.name" for a name with any number of members. Empty for any other phrase.
inline std::string pathOf(const Phrase& phrase) {
    if (phrase.form == Phrase::Form::name) return phrase.word.text;
    const std::string object = phrase.form == Phrase::Form::member ? pathOf(phrase.operands[0]) : "";
    return object.empty() ? "" : object + "." + phrase.word.text;
}

/// The operands of `declare`.
struct DeclareParts {
    explicit DeclareParts(const Phrase& declare)
        : name(declare.operands[0]), place(declare.operands[1]), space(declare.operands[2]), scope(declare.operands[3]),
          from(declare.operands[4]) {}
    const Phrase &name, &place, &space, &scope, &from;
};

/// The `declare` that a statement is, or that gives a `let` its value; or null.
inline const Phrase* declareIn(const Phrase& statement) {
    const Phrase& inner = statement.form == Phrase::Form::let ? statement.operands[0] : statement;
    return inner.form == Phrase::Form::declare ? &inner : nullptr;
}

/// What an equation or a `let` defines, and so what a refinement can replace. Empty for any other statement.
inline Word definedBy(const Phrase& statement) {
    if (statement.form == Phrase::Form::let) return statement.word;
    if (!isEquation(statement) || pathOf(statement.operands[0]).find('.') == std::string::npos) return {};
    const Phrase& target = statement.operands[0];
    const char* after = statement.form == Phrase::Form::afterEquation ? " after" : "";
    return {pathOf(target) + after, target.where};
}

} // namespace ag::syntax
