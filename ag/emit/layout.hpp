#pragma once

#include "ag/emit/unit.hpp"

namespace ag::emit {

/// Where one alternative keeps things in its frame, and what its functions are called. Empty names are not there.
struct Layout {
    std::string frame;
    std::vector<std::string> occurrences;
    std::vector<std::string> waiting; ///< By occurrence: its Postponed children. Those of one repetition share a list.
    std::vector<std::string> variables;
    std::vector<std::string> inputs;    ///< By rule.
    std::vector<std::string> heritages; ///< By collected occurrence: all its inherited values.
    std::vector<std::string> scopes;
    std::vector<std::string> visibleFrom; ///< By declaration.
    std::map<const Term*, std::string> lazies;

    std::vector<std::string> hooks;     ///< The semantic actions.
    std::vector<std::string> exchanges; ///< By occurrence: swaps its inherited values in or out.
    std::string stepFunction;
    std::string steps;

    [[nodiscard]] std::string pointerTo(const std::string& member) const {
        return member.empty() ? "nullptr" : "&" + frame + "::" + member;
    }
};

/// Writes the frames' definitions, and gives each production's layout.
std::vector<Layout> layOutFrames(Unit& unit, Code& out);

} // namespace ag::emit
