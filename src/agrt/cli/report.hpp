#pragma once

#include <agrt/cli/command_line.hpp>
#include <agrt/cli/json_report.hpp>

namespace agrt {

/// What there is to say about one file, ready to print. Unless it has very many diagnostics, it holds nothing of the
/// check, whose memory can go.
struct FileReport {
    std::string file;
    int status = exitClean;
    std::string diagnostics{}; ///< The first ones, as text or as JSON objects with commas between them.
    /// The others. They are rendered as they are printed, since their text would take more memory than the check.
    std::span<const Diagnostic> rest{};
    std::optional<Result> ownerOfRest{};
    std::size_t omittedErrors = 0;
    std::set<std::string> codes{}; ///< For SARIF.
    std::string trouble{};         ///< Why the file could not be checked.
    std::string output{};          ///< The symbols, as a table or as JSON objects with commas between them.
};

/// The diagnostics must be in source order. The caller keeps those in `rest` alive.
FileReport reportOn(const Source& source, const Diagnostics& diagnostics, std::size_t omittedErrors,
                    const CheckerSettings& settings);

/// Prints the reports of one run as they come.
class ReportPrinter {
public:
    ReportPrinter(std::string_view language, const CheckerSettings& settings);

    bool namesFiles; ///< Each table of symbols gets a heading.

    void add(const FileReport& report);
    /// Gives the worst exit status.
    [[nodiscard]] int finish() const;

private:
    void printDiagnostics(std::string_view rendered);

    const CheckerSettings& settings_;
    RunSummary summary_;
    int status_ = exitClean;
    bool anyDiagnostics_ = false;
};

} // namespace agrt
