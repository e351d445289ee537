#include <agrt/cli/options.hpp>

#include <CLI/CLI.hpp>

namespace agrt {
namespace {

CLI::Option* declare(CLI::App& app, const CommandOption& option, bool& flag) {
    return app.add_flag(option.names, flag, option.help);
}

CLI::Option* declare(CLI::App& app, const CommandOption& option, std::vector<std::string>& values) {
    return app.add_option(option.names, values, option.help)->allow_extra_args(!option.names.starts_with('-'));
}

template <typename Value>
CLI::Option* declare(CLI::App& app, const CommandOption& option, Value& value) {
    return app.add_option(option.names, value, option.help);
}

/// CLI11 would read the file name "[a,b]" as a list, so such a word ends in a NUL, which no argument holds, until it is
/// stored.
std::string shielded(const std::string& word) { return word.ends_with(']') ? word + '\0' : word; }
std::string unshielded(const std::string& word) { return word.substr(0, word.find('\0')); }

/// Leaves out the marks that CLI11 puts after the name of a value.
class PlainHelp : public CLI::Formatter {
    std::string make_option_opts(const CLI::Option* option) const override {
        return option->get_option_text().empty() ? "" : " " + option->get_option_text();
    }
};

} // namespace

void parseOptions(const Usage& usage, Arguments arguments) {
    CLI::App app(usage.summary, usage.command);
    app.formatter(std::make_shared<PlainHelp>());
    app.set_help_flag("-h,--help", "Print this help");
    app.set_version_flag("--version", usage.command + " (ag) " + std::string(version()), "Print the version");
    for (const CommandOption& option : usage.options) {
        CLI::Option* declared = std::visit([&](auto* target) { return declare(app, option, *target); }, option.target);
        declared->required(option.required)->option_text(option.value)->transform(unshielded);
        if (!option.choices.empty()) declared->check(CLI::IsMember(option.choices));
    }
    std::vector<std::string> lastFirst;
    std::transform(arguments.rbegin(), arguments.rend(), std::back_inserter(lastFirst), shielded);
    try {
        app.parse(std::move(lastFirst));
    } catch (const CLI::Success& request) {
        throw Exit{app.exit(request)};
    } catch (const CLI::ParseError& error) {
        throw std::runtime_error(std::string(error.what()) + "; see '" + usage.command + " --help'");
    }
}

} // namespace agrt
