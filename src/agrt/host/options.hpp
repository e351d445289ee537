#pragma once

#include <agrt/host/datum.hpp>
#include <agrt/host/interface.hpp>

namespace agrt {

struct CheckOptions {
    /// The nonterminal that the text must be; empty for the start symbol.
    std::string start{};
    /// Programs of the start symbol whose top-level declarations the text may use.
    std::vector<std::string> preambles{};
    /// Record the typed tree and the resolved names.
    bool tree = false;
    /// With the tree: record what a name that starts at this offset could mean.
    std::optional<std::uint32_t> choicesAt{};
    /// Entries for the root scope, after the spec's own.
    std::vector<Predeclared> predeclared{};
    std::vector<ExternFunction> externs{};
    /// Other programs whose top-level declarations the text may use.
    std::vector<Interface> imports{};
    /// Make the text's own interface.
    bool exports = false;
    /// What that interface calls the program. By default, the name of the source as a path from the current folder.
    std::string module{};
    /// Give only the first so many errors, and count the others; 0 gives all.
    std::size_t maxErrors = 0;
};

} // namespace agrt
