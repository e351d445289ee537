#pragma once

#include "ag/testing/test.hpp"

#include <agrt/values/language.hpp>

#include <map>

namespace ag::doc {

struct Example {
    const testing::Test* test;
    bool accepted;
    std::vector<std::string> outcomes; ///< The checker's messages, and the attributes that the test expects.
};

/// By the index of a production, and under `absent` those of no rule, such as syntax errors. Shortest first.
using Examples = std::map<int, std::vector<Example>>;

/// Runs the tests that hold their own program. Each that passes illustrates one alternative: the one that reports its
/// error, or gives its attribute, or else the one in it that the fewest tests use.
Examples findExamples(const agrt::Language& language, const std::vector<testing::Test>& tests);

} // namespace ag::doc
