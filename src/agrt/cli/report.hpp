#pragma once

#include <agrt/cli/command_line.hpp>
#include <agrt/cli/json_report.hpp>
#include <agrt/messages/findings.hpp>

namespace agrt {

/// The findings from some index on.
struct Unrendered {
    const Findings* findings = nullptr;
    std::size_t next = 0;

    [[nodiscard]] bool empty() const { return findings == nullptr || next == findings->size(); }
};

/// What there is to say about one file, ready to print. Unless it has very many diagnostics, it holds nothing of the
/// check, whose memory can go.
struct FileReport {
    std::string file;
    int status = exitClean;
    std::string diagnostics{}; ///< The first ones, as text or as JSON objects with commas between them.
    /// The others. They are rendered as they are printed, since their text would take more memory than the check.
    Unrendered rest{};
    std::optional<Result> ownerOfRest{};
    std::size_t omittedErrors = 0;
    std::set<std::string> codes{}; ///< For SARIF.
    std::string trouble{};         ///< Why the file could not be checked.
    std::string output{};          ///< The symbols, as a table or as JSON objects with commas between them.
};

/// The findings must be sorted. The caller keeps them alive, unless `rest` is empty.
FileReport reportOn(const Source& source, const Findings& findings, std::size_t omittedErrors,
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
