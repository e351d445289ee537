#pragma once

#include <agrt/values/language.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace fuzz {

/// The checkers of all specs in spec/.
std::span<const agrt::Language* const> shippedLanguages();

/// A path in the checkout.
std::filesystem::path ownFile(const std::filesystem::path& relative);

/// A program in a shipped language.
struct Sample {
    std::size_t languageIndex = 0;
    std::size_t start = 0;  ///< Its nonterminal.
    std::string preamble{}; ///< Empty if it needs none.
    std::string program{};

    [[nodiscard]] const agrt::Language& language() const { return *shippedLanguages()[languageIndex]; }
    [[nodiscard]] std::string startName() const { return std::string(language().nonterminals[start].name); }
};

/// The programs of the specs' tests.
const std::vector<Sample>& shippedSamples();

} // namespace fuzz
