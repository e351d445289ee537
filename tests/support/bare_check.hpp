#pragma once

#include <agrt/check/check.hpp>

#include <array>

namespace support {

/// The parts of a check with no rules, over a language that is written out here, to test one part alone:
///
///     type int, bool, pair(left: Type, right: Type);  nominal type record;
///     names vars { type: Type; }  names functions overloaded by type { type: Type; }
class BareCheck : public agrt::Check {
public:
    enum Constructor { intType, boolType, pairType, recordType };
    enum Space { vars, functions };

    BareCheck() : Check({bareLanguage(), agrt::borrowedStack, agrt::baseValueBytes}) { source = &text_; }

    void declareBuiltins() override {}
    agrt::Word defaultOf(int, int) override { return agrt::pendingWord; }
    void resetInputs() override {}
    agrt::Text show(agrt::Type) override { return {}; }

    agrt::Type pair(agrt::Type left, agrt::Type right) {
        return types.make(pairType, std::array{left.bits, right.bits}, {});
    }

    /// "OFFSET: MESSAGE" on a line for each diagnostic so far.
    std::string reported() {
        std::string lines;
        reporter.findings().sort();
        for (const agrt::Diagnostic& each : reporter.findings().unpacked())
            lines += std::to_string(each.where.span.begin) + ": " + each.message + '\n';
        return lines;
    }

private:
    static const agrt::Language& bareLanguage() {
        static constexpr std::array<agrt::FieldInfo, 2> parts{{{"left", &agrt::typeSort}, {"right", &agrt::typeSort}}};
        static constexpr std::array<agrt::TypeInfo, 4> types{
            {{"int", false, {}}, {"bool", false, {}}, {"pair", false, parts}, {"record", true, {}}}};
        static constexpr std::array<agrt::FieldInfo, 1> attributes{{{"type", &agrt::typeSort}}};
        static constexpr std::array<std::uint16_t, 1> first{0};
        static constexpr std::array<agrt::NamespaceInfo, 2> spaces{
            {{"vars", "variable", first, -1}, {"functions", "function", first, 0}}};
        static const agrt::Language language = [] {
            agrt::Language made{};
            made.types = types;
            made.namespaces = spaces;
            made.entryAttributes = attributes;
            return made;
        }();
        return language;
    }

    agrt::Source text_{"bare", std::string(1000, ' ')};
};

inline constexpr agrt::Type intType = agrt::typeAt(BareCheck::intType);
inline constexpr agrt::Type boolType = agrt::typeAt(BareCheck::boolType);

} // namespace support
