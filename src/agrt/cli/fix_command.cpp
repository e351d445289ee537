#include <agrt/cli/fix_command.hpp>

#include <agrt/cli/fixed_files.hpp>
#include <agrt/cli/in_order.hpp>
#include <agrt/text/pending_file.hpp>

namespace agrt {
namespace {

class FixedLoader final : public Loader {
public:
    FixedLoader(Loader& disk, const FixedFiles& fixed) : disk_(disk), fixed_(fixed) {}

    std::optional<FoundFile> find(const std::string& path) override { return disk_.find(path); }
    FoundFile identify(const std::string& name) override { return disk_.identify(name); }
    Source read(const FoundFile& file) override {
        const std::optional<Source> source = fixed_.find(file.name);
        return source ? *source : disk_.read(file);
    }

private:
    Loader& disk_;
    const FixedFiles& fixed_;
};

FixedFiles::Checked checkedOf(const Result& result) {
    return {result.diagnostics(), result.files(), std::make_shared<Result>(result)};
}

/// The sequel writes, so that no two threads write one file.
Sequel fixWith(const FixedFiles::Checker& check, const std::string& path, ReportPrinter& printer) {
    const auto refuse = [&](const std::string& trouble) {
        printer.add({.file = path, .status = exitTrouble, .trouble = trouble});
    };
    try {
        return [refuse, fixed = FixedFiles::by(check)] {
            try {
                printError(fixed.write());
            } catch (const UnwritableFile& error) {
                refuse(error.what());
            }
        };
    } catch (const UnreadableFile&) {
        return [] {}; // The check that follows says so.
    } catch (const UnwritableFile& error) {
        return std::bind_front(refuse, std::string(error.what()));
    }
}

} // namespace

void fixFiles(const Language& language, CheckOptions options, const CheckerSettings& settings, ReportPrinter& printer) {
    options.tree = options.exports = false;
    options.maxErrors = 0;
    if (options.loader) {
        const auto checkProject = [&](const FixedFiles& fixed) {
            CheckOptions own = options;
            own.loader = std::make_shared<FixedLoader>(*options.loader, fixed);
            return checkedOf(checkFiles(language, settings.files, own));
        };
        return fixWith(checkProject, settings.files.front(), printer)();
    }
    runInOrder(settings.files.size(), settings.jobs, [&](std::size_t index) {
        const std::string& path = settings.files[index];
        const auto checkFile = [&](const FixedFiles& fixed) {
            const std::optional<Source> source = fixed.find(path);
            return checkedOf(check(language, source ? *source : Source::read(path), options));
        };
        return fixWith(checkFile, path, printer);
    });
}

} // namespace agrt
