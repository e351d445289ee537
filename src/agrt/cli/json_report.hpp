#pragma once

#include <agrt/api/check.hpp>

#include <set>

namespace agrt {

struct UncheckedFile {
    std::string file;
    std::string message;
};

/// What is known only at the end of a run.
struct RunSummary {
    std::string tool;
    std::vector<UncheckedFile> unchecked{};
    std::size_t omittedErrors = 0;
    std::set<std::string> codes{};        ///< For SARIF.
    std::optional<std::string> symbols{}; ///< The items of a JSON list.
};

/// A JSON document in three parts, so that its list of diagnostics can be printed while files are being checked.
struct JsonFormat {
    std::string_view opening;
    std::string (*item)(const Diagnostic&);
    std::string (*closing)(const RunSummary&);
};

extern const JsonFormat plainJsonFormat;
/// SARIF 2.1.0.
extern const JsonFormat sarifFormat;

/// An object for each entry that the program declares, with commas between them. The result must have a tree.
std::string symbolsAsJson(const Result& result, const std::vector<Symbol>& symbols);

} // namespace agrt
