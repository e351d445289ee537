#include <agrt/cli/command_line.hpp>

#include <agrt/api/check.hpp>
#include <agrt/cli/fix_command.hpp>
#include <agrt/cli/fixed_files.hpp>
#include <agrt/cli/in_order.hpp>
#include <agrt/cli/output_kind.hpp>
#include <agrt/cli/progress.hpp>
#include <agrt/cli/report.hpp>
#include <agrt/cli/symbol_table.hpp>
#include <agrt/exchange/format.hpp>
#include <agrt/lsp/checker_service.hpp>
#include <agrt/lsp/program.hpp>
#include <agrt/platform/memory.hpp>
#include <agrt/text/depfile.hpp>
#include <agrt/text/file_bytes.hpp>
#include <agrt/text/pending_file.hpp>

#include <unistd.h>

#include <limits>

namespace agrt {
namespace {

/// Nobody reads more of one file's errors than this. Programs do, so the other formats have no default limit.
constexpr unsigned defaultMaxErrorsInText = 100;
constexpr unsigned unsetMaxErrors = std::numeric_limits<unsigned>::max();

const OutputKind depfileKind{
    "a depfile", [](std::string_view start) { return start.substr(0, start.find('\n')).ends_with(": \\"); }};

std::vector<std::string> foldersOf(const CheckerSettings& settings) {
    return settings.folders.empty() ? std::vector<std::string>{"."} : settings.folders;
}

std::string symbolsIn(const Language& language, const Result& result, const std::vector<Symbol>& symbols,
                      const CheckerSettings& settings) {
    return settings.format == OutputFormat::text ? symbolTable(language, result, symbols)
                                                 : symbolsAsJson(result, symbols);
}

FileReport checkFile(const Language& language, const std::string& path, const CheckOptions& options,
                     const CheckerSettings& settings) {
    try {
        const Source source = Source::ofFile(path, settings.ownsProcess ? FileBytes::map(path) : FileBytes::read(path));
        const Result result = check(language, source, options);
        FileReport report = reportOn(result.source(), result.findings(), result.omittedErrors(), settings);
        if (!report.rest.empty()) report.ownerOfRest = result;
        if (settings.symbols) report.output = symbolsIn(language, result, symbolsToList(result), settings);
        source.requireUnchanged();
        if (options.exports && result.ok()) result.exported().write(settings.exportTo);
        return report;
    } catch (const UnreadableFile& error) {
        return {.file = path, .status = exitTrouble, .trouble = error.what()};
    } catch (const UnwritableFile& error) {
        return {.file = path, .status = exitTrouble, .trouble = error.what()};
    }
}

/// One report for each file that there is something to say about.
void printReports(const Language& language, const Result& result, const CheckerSettings& settings,
                  ReportPrinter& printer) {
    std::map<std::string, std::pair<Findings, std::vector<Symbol>>> byFile;
    result.findings().forEach([&](const Diagnostic& each) { byFile[each.where.source->name()].first.add(each); });
    if (settings.symbols)
        for (const Symbol& symbol : symbolsToList(result))
            byFile[result.locate(*symbol.declaration()).source->name()].second.push_back(symbol);
    for (const auto& [name, found] : byFile) {
        FileReport report = reportOn(Source(name, ""), found.first, result.omittedErrorsIn(name), settings);
        report.output = symbolsIn(language, result, found.second, settings);
        printer.add(report);
    }
}

/// Gives the files that it read.
std::vector<std::string> checkProject(const Language& language, CheckOptions options, const CheckerSettings& settings,
                                      ReportPrinter& printer) {
    try {
        Progress progress;
        options.progress = std::bind_front(&Progress::show, &progress);
        const Result result = checkFiles(language, settings.files, options);
        progress.clear();
        printer.namesFiles = result.files().size() > 1;
        printReports(language, result, settings, printer);
        if (options.exports && result.ok()) result.exported().write(settings.exportTo);
        return result.files();
    } catch (const UnreadableFile& error) {
        printer.add({.file = settings.files.front(), .status = exitTrouble, .trouble = error.what()});
    } catch (const UnwritableFile& error) {
        printer.add({.file = settings.files.front(), .status = exitTrouble, .trouble = error.what()});
    }
    return {};
}

std::vector<std::string> checkApart(const Language& language, const CheckOptions& options,
                                    const CheckerSettings& settings, ReportPrinter& printer) {
    Progress progress;
    runInOrder(settings.files.size(), settings.jobs, [&](std::size_t index) -> Sequel {
        return [&, index, report = checkFile(language, settings.files[index], options, settings)] {
            if (!report.diagnostics.empty() || !report.trouble.empty() || !report.output.empty()) progress.clear();
            printer.add(report);
            progress.show(index + 1, settings.files.size());
        };
    });
    return settings.files;
}

void writeDepfile(const CheckerSettings& settings, std::vector<std::string> inputs) {
    std::erase_if(inputs, [](const std::string& name) { return name == "-" || name == "<stdin>"; });
    inputs.insert(inputs.end(), settings.imports.begin(), settings.imports.end());
    requireReplaceable(settings.depfile, depfileKind, inputs);
    const std::string& made = settings.exportTo.empty() ? settings.depfile : settings.exportTo;
    inputs = withLinksForOddPaths(std::move(inputs), settings.depfile + ".inputs");
    const PendingFile file(settings.depfile);
    file.write(depfile({settings.depfileTarget.empty() ? made : settings.depfileTarget}, inputs));
    file.commit();
}

void requireSensible(const CheckerSettings& settings, const std::string& command) {
    const auto refuseIf = [](bool wrong, const std::string& message) {
        if (wrong) throw std::runtime_error(message);
    };
    refuseIf(settings.files.empty() && !settings.serve, "no file to check; see '" + command + " --help'");
    refuseIf(!settings.files.empty() && settings.serve && !settings.together,
             "--lsp takes no files; the editor sends them");
    refuseIf(std::ranges::count(settings.files, "-") > 1, "standard input can be checked only once");
    refuseIf(settings.symbols && settings.format == OutputFormat::sarif, "--symbols needs the format text or json");
    refuseIf(!settings.module.empty() && settings.exportTo.empty(), "--module needs --export");
    refuseIf(!settings.depfileTarget.empty() && settings.depfile.empty(), "--depfile-target needs --depfile");
    refuseIf(settings.fix && settings.serve, "--fix cannot be used with --lsp; the editor offers the fixes");
    if (settings.fix) std::ranges::for_each(settings.files, requireFixable);
    requireReplaceable(settings.depfile, depfileKind, settings.files);
    if (settings.exportTo.empty()) return;
    refuseIf(settings.files.size() != 1 && !(settings.together && !settings.serve),
             "--export needs exactly one file to check");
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

CheckOptions checkOptionsFor(const Language& language, const CheckerSettings& settings) {
    CheckOptions options{.tree = settings.symbols, .exports = !settings.exportTo.empty()};
    // Standard input has no name of its own.
    const bool isNameless = options.exports && settings.module.empty() && settings.files.front() == "-";
    options.module = isNameless ? settings.exportTo : settings.module;
    if (!settings.serve) options.maxErrors = settings.maxErrors;
    for (const std::string& path : settings.imports) options.imports.push_back(Interface::read(path));
    // This refuses a bad import once, and before anything is printed.
    if (!options.imports.empty()) check(language, Source("", ""), options);
    options.together = settings.together;
    options.jobs = settings.jobs;
    if (language.loadsFiles || settings.together) options.loader = filesInFolders(foldersOf(settings));
    return options;
}

std::vector<CommandOption> programOptions(CheckerSettings& settings) {
    return {
        {"-I", &settings.folders, "Where loaded files are sought, in order (the current folder); may be repeated",
         "DIR"},
        {"--together", &settings.together, "The files are one program, in any order"},
        {"--import", &settings.imports, "Let the programs use the declarations that --export saved; may be repeated",
         "FILE"},
    };
}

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
        {"--fix", &settings.fix, "Apply the fixes that diagnostics offer, in place, and report what is left"},
        {"--export", &settings.exportTo, "Save the program's top-level declarations, unless it has errors", "FILE"},
        {"--module", &settings.module, "What --export calls the program (its path from the current folder)", "NAME"},
        {"--depfile", &settings.depfile, "List the files that were read, for Make or Ninja, unless there are errors",
         "FILE"},
        {"--depfile-target", &settings.depfileTarget, "What depends on them (the exported file, or else the depfile)",
         "NAME"},
        {"--lsp,--stdio", &settings.serve, "Be a language server on standard input and output"},
    };
    usage.options.insert(usage.options.end(), options.begin(), options.end());
    std::ranges::move(programOptions(settings), std::back_inserter(usage.options));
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
    CheckOptions options = checkOptionsFor(language, settings);
    options.isBeingTyped = true;
    return options.loader ? lsp::projectService(language, options, foldersOf(settings), settings.files)
                          : lsp::checkerService(language, options);
}

int runChecker(const Language& language, const CheckerSettings& settings) {
    if (settings.serve) return lsp::serveOnStandardStreams(serviceOf(language, settings));
    const CheckOptions options = checkOptionsFor(language, settings);
    ReportPrinter printer(language.name, settings);
    if (settings.fix) fixFiles(language, options, settings, printer);
    std::vector<std::string> read = options.loader ? checkProject(language, options, settings, printer)
                                                   : checkApart(language, options, settings, printer);
    const int status = printer.finish();
    if (status == exitClean && !settings.depfile.empty()) writeDepfile(settings, std::move(read));
    return status;
}

int runCommandLine(const Language& language, int argc, char** argv) {
    return runAsChecker(language, argumentsOf(argc, argv), false);
}

int checkerMain(const Language& language, int argc, char** argv) {
    return runAsChecker(language, argumentsOf(argc, argv), true);
}

} // namespace agrt
