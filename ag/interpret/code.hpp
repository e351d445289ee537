// Procedures in the form in which the interpreter runs them.
#pragma once

#include "ag/lower/program.hpp"

#include <memory_resource>

namespace ag::interpret {

/// Calls the thunk, stores what it gives, and goes on according to that.
struct Instruction {
    Thunk thunk;
    const Address* arguments;
    const Instruction* next;      ///< Null at the end.
    const Instruction* ifPassing; ///< In place of `next`, for a Bool that passes the test.
    Address target;
    unsigned test;
};

struct Compiled {
    const Instruction* start = nullptr;
    std::uint32_t localCount = 0; ///< The parameters come first.
    Address result{};
};

/// Runs a procedure that has at most one parameter and no result, on the frame and node in `stores`.
void run(const Compiled& procedure, agrt::Check& checker, const Stores& stores, agrt::Word argument = 0);
/// Runs a procedure that has no frame.
agrt::Word call(const Compiled& procedure, agrt::Check& checker, const Stores& stores,
                std::initializer_list<agrt::Word> arguments);

/// All the procedures of a checker.
class Code {
public:
    explicit Code(const lower::Checker& checker);
    Code(const Code&) = delete;

    /// Null for no procedure.
    const Compiled* operator[](lower::ProcedureId id) const { return id ? &procedures_[id.index] : nullptr; }
    [[nodiscard]] agrt::Word* constants() const { return const_cast<agrt::Word*>(constants_.data()); }

private:
    friend class Assembler;

    std::pmr::monotonic_buffer_resource memory_;
    std::vector<Compiled> procedures_;
    std::vector<agrt::Word> constants_;
};

} // namespace ag::interpret
