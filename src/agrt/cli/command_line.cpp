#include <agrt/cli/command_line.hpp>

#include <agrt/api/check.hpp>
#include <agrt/cli/in_order.hpp>
#include <agrt/cli/report.hpp>
#include <agrt/cli/symbol_table.hpp>

#include <unistd.h>

#include <limits>

namespace agrt {
namespace {

/// Nobody reads more of one file's errors than this. Programs do, so the other formats have no default limit.
constexpr unsigned defaultMaxErrorsInText = 100;
constexpr unsigned unsetMaxErrors = std::numeric_limits<unsigned>::max();

FileReport checkFile(const Language& language, const std::string& path, const CheckerSettings& settings) {
    try {
        const Result result = check(language, Source::read(path), {.tree = settings.symbols});
        FileReport report = reportOn(result.source(), result.diagnostics(), settings);
        if (settings.symbols)
            report.output =
                settings.format == OutputFormat::text ? symbolTable(language, result) : symbolsAsJson(result);
        return report;
    } catch (const UnreadableFile& error) {
        return {.file = path, .status = exitTrouble, .trouble = error.what()};
    }
}

} // namespace

CheckerSettings parseCheckerOptions(Usage usage, Arguments arguments) {
    CheckerSettings settings{
        .program = usage.command.substr(0, usage.command.find(' ')), .files = {}, .maxErrors = unsetMaxErrors};
    std::string format = "text";
    std::string colour = "auto";
    const std::vector<Option> options{
        {"FILE", &settings.files, "The programs to check; - is standard input"},
        {"--format", &format, "text (the default), json or sarif", "FORMAT", {"text", "json", "sarif"}},
        {"--max-errors", &settings.maxErrors,
         "Errors to show for each file, or 0 for all (text: " + std::to_string(defaultMaxErrorsInText) + ")", "N"},
        {"-j,--jobs", &settings.jobs, "Files to check at once (one for each processor)", "N"},
        {"--color", &colour, "auto (the default), always or never", "WHEN", {"auto", "always", "never"}},
        {"--symbols", &settings.symbols, "Print each name that a program declares, with its attributes"},
    };
    usage.options.insert(usage.options.end(), options.begin(), options.end());
    parseOptions(usage, arguments);

    if (settings.files.empty()) throw std::runtime_error("no file to check; see '" + usage.command + " --help'");
    if (std::ranges::count(settings.files, "-") > 1)
        throw std::runtime_error("standard input can be checked only once");
    if (settings.symbols && format == "sarif") throw std::runtime_error("--symbols needs the format text or json");
    settings.format = format == "json"    ? OutputFormat::json
                      : format == "sarif" ? OutputFormat::sarif
                                          : OutputFormat::text;
    settings.colour = colour == "auto" ? colourFor(STDERR_FILENO) : Colour{colour == "always"};
    if (settings.maxErrors == unsetMaxErrors)
        settings.maxErrors = settings.format == OutputFormat::text ? defaultMaxErrorsInText : 0;
    return settings;
}

int runChecker(const Language& language, const CheckerSettings& settings) {
    ReportPrinter reporter(language.name, settings);
    runInOrder(settings.files.size(), settings.jobs, [&](std::size_t index) -> Sequel {
        return [&reporter, report = checkFile(language, settings.files[index], settings)] { reporter.add(report); };
    });
    return reporter.finish();
}

int runCommandLine(const Language& language, int argc, char** argv) {
    const std::string name(language.name);
    const Usage usage{name + "-check", "Checks programs in the language " + name};
    return runGuarded(usage.command,
                      [&] { return runChecker(language, parseCheckerOptions(usage, argumentsOf(argc, argv))); });
}

} // namespace agrt
