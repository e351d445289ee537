#pragma once

#include <agrt/api/language.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace fuzz {

/// The checkers of all specs in spec/.
std::span<const agrt::Language* const> shippedLanguages();

/// A path in the checkout.
std::filesystem::path ownFile(const std::filesystem::path& relative);

/// A program of a spec's tests.
struct Sample {
    std::size_t language;
    std::size_t start;    ///< Its nonterminal.
    std::string preamble; ///< Empty if it needs none.
    std::string program;
};

std::vector<Sample> shippedSamples();

} // namespace fuzz
