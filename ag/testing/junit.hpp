#pragma once

#include "ag/testing/run.hpp"

namespace ag::testing {

std::string junitReport(std::string_view suite, const std::vector<Outcome>& outcomes);

} // namespace ag::testing
