#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

namespace agrt {

struct CodeInfo {
    std::string_view name;
    std::string_view meaning;
};

/// Null if it is not there.
constexpr const CodeInfo* findCode(std::span<const CodeInfo> registry, std::string_view name) {
    const auto found = std::ranges::find(registry, name, &CodeInfo::name);
    return found != registry.end() ? &*found : nullptr;
}

/// A code that is written as a string literal, and does not compile unless the registry has it.
template <const auto& Registry>
class RegisteredCode {
public:
    consteval RegisteredCode(const char* name) : name_(name) { // NOLINT(google-explicit-constructor)
        if (std::ranges::count(Registry, name, &CodeInfo::name) == 0) addItToTheRegistryAndToCodesTest();
    }

    operator std::string() const { return name_; } // NOLINT(google-explicit-constructor)
    friend bool operator==(RegisteredCode code, std::string_view name) { return code.name_ == name; }

private:
    /// The compiler's error names this, as it is not constexpr.
    static void addItToTheRegistryAndToCodesTest() {}

    const char* name_;
};

/// What any checker may report. A spec and a host add codes of their own. tests/ag/codes triggers each.
inline constexpr CodeInfo checkerCodes[]{
    {"cycle", "A value is defined in terms of itself."},
    {"duplicate-name", "A name is declared twice in one scope."},
    {"export", "A declaration cannot be saved in an interface."},
    {"import", "A file that a rule loads cannot be had, or leads back to itself."},
    {"limit", "The program passes a limit of the checker."},
    {"rule", "A rule of the language met a case that it does not provide for."},
    {"syntax", "The text does not follow the grammar."},
    {"type", "The program breaks a rule of the language."},
    {"unknown-name", "No declaration of a name is visible."},
};
using CheckerCode = RegisteredCode<checkerCodes>;

} // namespace agrt
