#pragma once

#include "ag/grammar/plan.hpp"
#include "ag/lower/constants.hpp"
#include "ag/lower/nodes.hpp"
#include "ag/lower/program.hpp"
#include "ag/schedule/schedule.hpp"

#include <map>

namespace ag::lower {

/// What all the checkers of a program have in common.
class Shared {
public:
    Shared(const Spec& spec, Tables& tables) : spec(spec), tables(tables) {}

    const Spec& spec;
    Tables& tables;
    std::vector<std::string> texts; ///< In the order of their ids.

    agrt::Word idOf(const std::string& text);
    const agrt::SortInfo* describe(const Sort& sort);

private:
    std::map<std::string, agrt::Word> textIds_;
    std::map<std::string, const agrt::SortInfo*> sorts_;
};

/// What is being lowered, the checker so far, and the constants that its parts have asked for.
class Context {
public:
    Context(Shared& shared, const schedule::Schedule& schedule, const grammar::Plan& plan, Checker& checker);

    const Spec& spec;
    const schedule::Schedule& schedule;
    const schedule::Facts& facts;
    const grammar::Plan& plan;
    Tables& tables;
    Checker& checker;
    const NodeLayout nodes;
    const ConstantInts constantInts;
    std::vector<ProcedureId> functions;
    std::map<std::string, ProcedureId> partReaders;

    Operand constant(std::string name, SlotType type, agrt::Word value);
    Operand number(std::string name, std::size_t value) { return constant(std::move(name), SlotType::number, value); }
    Operand boolean(bool value);
    Operand integer(const std::string& decimal);
    Operand errorValue(SlotType type);
    Operand none() { return constant("no value", SlotType::any, agrt::noneWord); }
    Operand text(const std::string& text);
    agrt::Word idOf(const std::string& text) { return shared_.idOf(text); }
    /// Bytes for the runtime, rather than a Text.
    Operand string(const std::string& bytes);
    Operand sort(const Sort& sort);

    Operand constructor(int type) { return number("make " + spec.types[type].name + " type", type); }
    Operand space(int index) { return number("names " + spec.namespaces[index].name, index); }
    Operand entryAttribute(int index) { return number("entry " + spec.entryAttributes[index].name, index); }
    /// The number of a node's word.
    Operand word(MemberId member);
    /// Where an inh or chain attribute is while rules run in the order of the parse.
    [[nodiscard]] Operand global(int attribute) const;
    Operand globalNumber(int attribute);

    /// A word of a node that is sure to be there.
    [[nodiscard]] Operand member(Operand node, MemberId member) const;

    /// "S while": the nonterminal, and the label or else the first literal.
    [[nodiscard]] std::string nameOf(int production) const;

private:
    Operand add(Constant constant);

    Shared& shared_;
    std::vector<int> globals_; ///< By attribute.
    std::map<std::tuple<std::string, SlotType, decltype(Constant::value)>, int> constants_;
    std::map<std::string, const char*> strings_;
};

inline constexpr Operand self{Operand::Kind::self, 0, SlotType::node};

/// The same word, seen as another type.
inline Operand as(SlotType type, Operand operand) {
    operand.type = type;
    return operand;
}

} // namespace ag::lower
