#pragma once

#include <agrt/host/datum.hpp>
#include <agrt/host/interface.hpp>
#include <agrt/host/loader.hpp>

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
    /// Give only the first so many errors, and count the others; 0 gives all. It holds for each file.
    std::size_t maxErrors = 0;
    /// Where the files that rules load come from. Without one, there are only those that are given to the check.
    std::shared_ptr<Loader> loader{};
    /// The files that are given share their top-level names.
    bool together = false;
    /// The most threads for one check of many files; 0 is one for each processor.
    unsigned jobs = 1;
    /// Hears of each file of a project that has been checked, and how many are known so far.
    std::function<void(std::size_t checked, std::size_t known)> progress{};
    /// The text is being typed. Before a syntax error is reported, another parse is sought only in the constructs that
    /// are open there, so a grammar that loses a sentence may get `syntax` for it in place of `limit`.
    bool isBeingTyped = false;
};

} // namespace agrt
