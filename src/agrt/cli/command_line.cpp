#include <agrt/cli/command_line.hpp>

#include <agrt/api/check.hpp>
#include <agrt/cli/in_order.hpp>
#include <agrt/cli/output_kind.hpp>
#include <agrt/cli/report.hpp>
#include <agrt/cli/symbol_table.hpp>
#include <agrt/exchange/format.hpp>
#include <agrt/lsp/checker_service.hpp>
#include <agrt/platform/memory.hpp>
#include <agrt/text/file_bytes.hpp>
#include <agrt/text/pending_file.hpp>

#include <unistd.h>

#include <limits>

namespace agrt {
namespace {

/// Nobody reads more of one file's errors than this. Programs do, so the other formats have no default limit.
constexpr unsigned defaultMaxErrorsInText = 100;
constexpr unsigned unsetMaxErrors = std::numeric_limits<unsigned>::max();

CheckOptions checkOptionsFor(const Language& language, const CheckerSettings& settings) {
    CheckOptions options{.tree = settings.symbols, .exports = !settings.exportTo.empty()};
    // Standard input has no name of its own.
    const bool isNameless = options.exports && settings.module.empty() && settings.files.front() == "-";
    options.module = isNameless ? settings.exportTo : settings.module;
    if (!settings.serve) options.maxErrors = settings.maxErrors;
    for (const std::string& path : settings.imports) options.imports.push_back(Interface::read(path));
    // This refuses a bad import once, and before anything is printed.
    if (!options.imports.empty()) check(language, Source("", ""), options);
    return options;
}

FileReport checkFile(const Language& language, const std::string& path, const CheckOptions& options,
                     const CheckerSettings& settings) {
    try {
        const Source source = Source::ofFile(path, settings.ownsProcess ? FileBytes::map(path) : FileBytes::read(path));
        const Result result = check(language, source, options);
        FileReport report = reportOn(result.source(), result.diagnostics(), result.omittedErrors(), settings);
        if (settings.symbols)
            report.output =
                settings.format == OutputFormat::text ? symbolTable(language, result) : symbolsAsJson(result);
        source.requireUnchanged();
        if (options.exports && result.ok()) result.exported().write(settings.exportTo);
        return report;
    } catch (const UnreadableFile& error) {
        return {.file = path, .status = exitTrouble, .trouble = error.what()};
    } catch (const UnwritableFile& error) {
        return {.file = path, .status = exitTrouble, .trouble = error.what()};
    }
}

void requireSensible(const CheckerSettings& settings, const std::string& command) {
    const auto refuseIf = [](bool wrong, const std::string& message) {
        if (wrong) throw std::runtime_error(message);
    };
    refuseIf(settings.files.empty() && !settings.serve, "no file to check; see '" + command + " --help'");
    refuseIf(!settings.files.empty() && settings.serve, "--lsp takes no files; the editor sends them");
    refuseIf(std::ranges::count(settings.files, "-") > 1, "standard input can be checked only once");
    refuseIf(settings.symbols && settings.format == OutputFormat::sarif, "--symbols needs the format text or json");
    refuseIf(!settings.module.empty() && settings.exportTo.empty(), "--module needs --export");
    if (settings.exportTo.empty()) return;
    refuseIf(settings.files.size() != 1, "--export needs exactly one file to check");
    std::error_code ignored;
    refuseIf(std::filesystem::equivalent(settings.exportTo, settings.files.front(), ignored),
             "--export would overwrite the program");
    const auto isInterface = [](std::string_view start) { return start.starts_with(exchange::magic); };
    requireReplaceable(settings.exportTo, {"an interface", isInterface}, settings.imports);
}

int runAsChecker(const Language& language, Arguments arguments, bool ownsProcess) {
    const std::string name(language.name);
    const Usage usage{name + "-check", "Checks programs in the language " + name};
    return runGuarded(usage.command, [&] {
        CheckerSettings settings = parseCheckerOptions(usage, arguments);
        settings.ownsProcess = ownsProcess;
        return runChecker(language, settings);
    });
}

} // namespace

CheckerSettings parseCheckerOptions(Usage usage, Arguments arguments) {
    CheckerSettings settings{
        .program = usage.command.substr(0, usage.command.find(' ')), .files = {}, .maxErrors = unsetMaxErrors};
    std::string format = "text";
    std::string colour = "auto";
    const std::vector<CommandOption> options{
        {"FILE", &settings.files, "The programs to check; - is standard input"},
        {"--format", &format, "text (the default), json or sarif", "FORMAT", {"text", "json", "sarif"}},
        {"--max-errors", &settings.maxErrors,
         "Errors to show for each file, or 0 for all (text: " + std::to_string(defaultMaxErrorsInText) + ")", "N"},
        {"-j,--jobs", &settings.jobs, "Files to check at once (one for each processor)", "N"},
        {"--color", &colour, "auto (the default), always or never", "WHEN", {"auto", "always", "never"}},
        {"--symbols", &settings.symbols, "Print each name that a program declares, with its attributes"},
        {"--export", &settings.exportTo, "Save the program's top-level declarations, unless it has errors", "FILE"},
        {"--module", &settings.module, "What --export calls the program (its path from the current folder)", "NAME"},
        {"--import", &settings.imports, "Let the programs use the declarations that --export saved; may be repeated",
         "FILE"},
        {"--lsp,--stdio", &settings.serve, "Be a language server on standard input and output"},
    };
    usage.options.insert(usage.options.end(), options.begin(), options.end());
    parseOptions(usage, arguments);

    settings.format = format == "json"    ? OutputFormat::json
                      : format == "sarif" ? OutputFormat::sarif
                                          : OutputFormat::text;
    settings.colour = colour == "auto" ? colourFor(STDERR_FILENO) : Colour{colour == "always"};
    if (settings.maxErrors == unsetMaxErrors)
        settings.maxErrors = settings.format == OutputFormat::text ? defaultMaxErrorsInText : 0;
    requireSensible(settings, usage.command);
    return settings;
}

lsp::Service serviceOf(const Language& language, const CheckerSettings& settings) {
    // Each check needs what the last one freed, and taking that from the system again would add half to its time.
    if (settings.ownsProcess) platform::keepFreedMemory();
    return lsp::checkerService(language, checkOptionsFor(language, settings));
}

int runChecker(const Language& language, const CheckerSettings& settings) {
    if (settings.serve) return lsp::serveOnStandardStreams(serviceOf(language, settings));
    const CheckOptions options = checkOptionsFor(language, settings);
    ReportPrinter printer(language.name, settings);
    runInOrder(settings.files.size(), settings.jobs, [&](std::size_t index) -> Sequel {
        return
            [&printer, report = checkFile(language, settings.files[index], options, settings)] { printer.add(report); };
    });
    return printer.finish();
}

int runCommandLine(const Language& language, int argc, char** argv) {
    return runAsChecker(language, argumentsOf(argc, argv), false);
}

int checkerMain(const Language& language, int argc, char** argv) {
    return runAsChecker(language, argumentsOf(argc, argv), true);
}

} // namespace agrt
