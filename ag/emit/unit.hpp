#pragma once

#include "ag/emit/identifiers.hpp"
#include "ag/emit/inlining.hpp"
#include "ag/lower/program.hpp"

namespace ag::emit {

/// The checker being printed, and what its parts are called in C++. Each list runs beside the checker's.
struct Unit {
    /// A cold one is seldom run, so it should be quick to compile.
    Unit(const agrt::Language& language, const lower::Checker& checker, bool isCold);

    const lower::Checker& checker;
    bool isCold;
    Inlining inlined;
    Namer namer;
    std::vector<std::string> tokens;
    std::vector<std::string> constants; ///< For one without a name, its literal.
    std::vector<std::string> globals;
    std::vector<std::string> members;
    std::vector<std::string> frames;
    std::vector<std::vector<std::string>> fields; ///< By frame.
    std::vector<std::string> procedures;
    std::vector<std::string> routines;

    [[nodiscard]] std::string nameOf(lower::ProcedureId id) const { return id ? procedures[id.index] : "nullptr"; }
    [[nodiscard]] std::string planOf(lower::FrameId id) const { return "plan_of_" + frames[id.index]; }
};

std::string_view cppType(SlotType type);

} // namespace ag::emit
