#include <agrt/cli/report.hpp>

#include <agrt/diagnostics/excerpt.hpp>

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

} // namespace

FileReport reportOn(const Source& source, const Diagnostics& diagnostics, std::size_t omittedErrors,
                    const CheckerSettings& settings) {
    FileReport report{.file = source.name(),
                      .status = hasErrors(diagnostics) ? exitErrors : exitClean,
                      .omittedErrors = omittedErrors};
    // Growing would copy it all several times, and room that is never used takes no memory.
    constexpr std::size_t usualBytes = 400;
    report.diagnostics.reserve(diagnostics.size() * usualBytes);
    std::string item;
    for (const Diagnostic& diagnostic : diagnostics) {
        item.clear();
        if (settings.format == OutputFormat::sarif) report.codes.insert(diagnostic.code);
        if (settings.format == OutputFormat::text)
            appendRendered(item, diagnostic, settings.colour);
        else
            item.append(report.diagnostics.empty() ? "" : ",\n").append(jsonFormatOf(settings).item(diagnostic));
        report.diagnostics.insert(report.diagnostics.end(), item.begin(), item.end());
    }
    return report;
}

ReportPrinter::ReportPrinter(std::string_view language, const CheckerSettings& settings)
    : namesFiles(settings.files.size() > 1), settings_(settings), summary_{.tool = std::string(language) + "-check"} {
    if (settings_.symbols) summary_.symbols.emplace();
    if (settings_.format != OutputFormat::text) printOut(jsonFormatOf(settings_).opening);
}

void ReportPrinter::add(const FileReport& report) {
    status_ = std::max(status_, report.status);
    const std::string_view diagnostics(report.diagnostics.data(), report.diagnostics.size());
    summary_.omittedErrors += report.omittedErrors;
    summary_.codes.insert(report.codes.begin(), report.codes.end());
    if (!report.trouble.empty()) {
        summary_.unchecked.push_back({report.file, report.trouble});
        printError(troubleLine(settings_.program, report.trouble));
    }
    if (settings_.format == OutputFormat::text) {
        printError(diagnostics);
        printError(omissionLine(report));
        if (!report.output.empty() && namesFiles) printOut('\n' + printable(report.file) + ":\n");
        printOut(report.output);
        return;
    }
    if (!report.output.empty()) *summary_.symbols += (summary_.symbols->empty() ? "\n" : ",\n") + report.output;
    if (!diagnostics.empty()) {
        printOut(anyDiagnostics_ ? ",\n" : "\n");
        printOut(diagnostics);
        anyDiagnostics_ = true;
    }
}

int ReportPrinter::finish() const {
    if (settings_.format != OutputFormat::text) printOut(jsonFormatOf(settings_).closing(summary_));
    return status_;
}

} // namespace agrt
