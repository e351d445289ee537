#include <agrt/cli/report.hpp>

#include <agrt/diagnostics/excerpt.hpp>

#include <utility>

namespace agrt {
namespace {

const JsonFormat& jsonFormatOf(const CheckerSettings& settings) {
    return settings.format == OutputFormat::sarif ? sarifFormat : plainJsonFormat;
}

std::string omissionLine(const FileReport& report) {
    if (report.omittedErrors == 0) return "";
    return printable(report.file) + ": " + std::to_string(report.omittedErrors) +
           (report.omittedErrors == 1 ? " more error" : " more errors") + "; --max-errors 0 shows all\n";
}

/// Takes as many as fit a buffer that stays in the cache, and renders them.
void renderSome(std::string& out, Unrendered& rest, const CheckerSettings& settings) {
    constexpr std::size_t enoughBytes = std::size_t{64} << 10U;
    for (Diagnostic diagnostic; !rest.empty() && out.size() < enoughBytes;) {
        rest.findings->read(rest.next++, diagnostic);
        if (settings.format == OutputFormat::text)
            appendRendered(out, diagnostic, settings.colour);
        else
            out.append(out.empty() ? "" : ",\n").append(jsonFormatOf(settings).item(diagnostic));
    }
}

} // namespace

FileReport reportOn(const Source& source, const Findings& findings, std::size_t omittedErrors,
                    const CheckerSettings& settings) {
    FileReport report{.file = source.name(),
                      .status = findings.hasErrors() ? exitErrors : exitClean,
                      .rest = {&findings},
                      .omittedErrors = omittedErrors};
    renderSome(report.diagnostics, report.rest, settings);
    if (report.rest.empty()) report.rest = {};
    if (settings.format == OutputFormat::sarif)
        findings.forEach([&](const Diagnostic& diagnostic) { report.codes.insert(diagnostic.code); });
    return report;
}

ReportPrinter::ReportPrinter(std::string_view language, const CheckerSettings& settings)
    : namesFiles(settings.files.size() > 1), settings_(settings), summary_{.tool = std::string(language) + "-check"} {
    if (settings_.symbols) summary_.symbols.emplace();
    if (settings_.format != OutputFormat::text) printOut(jsonFormatOf(settings_).opening);
}

void ReportPrinter::add(const FileReport& report) {
    status_ = std::max(status_, report.status);
    summary_.omittedErrors += report.omittedErrors;
    summary_.codes.insert(report.codes.begin(), report.codes.end());
    if (!report.trouble.empty()) {
        summary_.unchecked.push_back({report.file, report.trouble});
        printError(troubleLine(settings_.program, report.trouble));
    }
    printDiagnostics(report.diagnostics);
    std::string rendered;
    for (Unrendered rest = report.rest; !rest.empty(); rendered.clear()) {
        renderSome(rendered, rest, settings_);
        printDiagnostics(rendered);
    }
    if (settings_.format == OutputFormat::text) {
        printError(omissionLine(report));
        if (!report.output.empty() && namesFiles) printOut('\n' + printable(report.file) + ":\n");
        printOut(report.output);
    } else if (!report.output.empty()) {
        *summary_.symbols += (summary_.symbols->empty() ? "\n" : ",\n") + report.output;
    }
}

void ReportPrinter::printDiagnostics(std::string_view rendered) {
    if (settings_.format == OutputFormat::text) return printError(rendered);
    if (rendered.empty()) return;
    printOut(std::exchange(anyDiagnostics_, true) ? ",\n" : "\n");
    printOut(rendered);
}

int ReportPrinter::finish() const {
    if (settings_.format != OutputFormat::text) printOut(jsonFormatOf(settings_).closing(summary_));
    return status_;
}

} // namespace agrt
