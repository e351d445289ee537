#pragma once

#include "ag/emit/code.hpp"
#include "ag/emit/identifiers.hpp"
#include "ag/emit/inlining.hpp"
#include "ag/schedule/schedule.hpp"

namespace ag::emit {

/// The source file being written: what it is made from, and the constants that its parts have asked for.
class Unit {
public:
    Unit(const Spec& spec, const schedule::Schedule& schedule, const plan::Plan& plan);

    const Spec& spec;
    const schedule::Schedule& schedule;
    const plan::Plan& plan;
    Identifiers names;
    std::vector<std::string> routineNames;
    std::vector<bool> ranked; ///< By routine: some call gives it a level.
    Inlining inlined;
    Code constants;
    Code accessors;
    std::vector<std::string> texts; ///< In the order of their ids.

    // Each gives a name, and defines it the first time.
    std::string sortInfo(const Sort& sort);
    std::string textConstant(const std::string& text);
    /// A function that reads the part of that name from any type.
    std::string partAccessor(const std::string& part, const Sort& sort);

    /// The word of a resolved type's part.
    [[nodiscard]] static std::string partWord(std::string_view type, std::string_view index, bool lazy);
    [[nodiscard]] std::string resolved(std::string_view type) const;
    [[nodiscard]] bool hasChains() const;

private:
    std::map<std::string, std::string> sorts_;
    std::map<std::string, std::string> textNames_;
    std::map<std::string, std::string> accessorNames_;
};

std::string cppType(const Sort& sort);

} // namespace ag::emit
