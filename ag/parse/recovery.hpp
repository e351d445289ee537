#pragma once

#include "ag/parse/reader.hpp"

namespace ag::parse {

struct Resumption {
    std::uint32_t offset = 0;
    bool terminated = false; ///< The unit ended properly, so what follows can be trusted.
};

/// Where to go on after the unit that starts at `begin` went wrong at `failure`.
Resumption findResumption(std::string_view text, Unit unit, std::uint32_t begin, std::uint32_t failure);

} // namespace ag::parse
