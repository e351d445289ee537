#include "ag/starter/starter.hpp"

#include "ag/parse/lexeme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>

namespace ag {
namespace {

constexpr std::string_view specTemplate =
#include "ag/starter/spec.ag.in.inc"
    ;
constexpr std::string_view testsTemplate =
#include "ag/starter/tests.ag.in.inc"
    ;
constexpr std::string_view exampleTemplate =
#include "ag/starter/example.in.inc"
    ;
constexpr std::string_view cmakeTemplate =
#include "ag/starter/CMakeLists.txt.in.inc"
    ;

void requireLanguageName(const std::string& name) {
    const auto refuse = [&](std::string_view reason) {
        throw std::runtime_error(fmt::format("'{}' cannot be the name of a language: {}", name, reason));
    };
    if (std::isalpha(static_cast<unsigned char>(name[0])) == 0 || !std::ranges::all_of(name, parse::isWordCharacter))
        refuse("use ASCII letters, digits and '_', and start with a letter");
    if (name.size() > maxLanguageName) refuse(fmt::format("it is longer than {} characters", maxLanguageName));
    constexpr std::array<std::string_view, 9> cmakeWords{"all",  "clean", "help",    "install",  "preinstall",
                                                         "test", "debug", "general", "optimized"};
    if (std::ranges::count(cmakeWords, name) > 0) refuse("CMake keeps that word for itself");
    if (name == "checks") refuse("the spec imports the library's checks.ag");
}

std::string fillIn(std::string_view text, std::string_view name) {
    constexpr std::string_view placeholder = "@NAME@";
    std::string filled(text);
    for (std::size_t at = 0; (at = filled.find(placeholder, at)) != std::string::npos;)
        filled.replace(at, placeholder.size(), name);
    return filled;
}

} // namespace

std::vector<OutputFile> starterFiles(const std::string& name) {
    requireLanguageName(name);
    const std::filesystem::path folder = name;
    return {{folder / (name + ".ag"), fillIn(specTemplate, name)},
            {folder / (name + ".test.ag"), fillIn(testsTemplate, name)},
            {folder / "example.txt", fillIn(exampleTemplate, name)},
            {folder / "CMakeLists.txt", fillIn(cmakeTemplate, name)}};
}

} // namespace ag
