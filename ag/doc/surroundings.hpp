#pragma once

#include "ag/testing/test.hpp"

namespace ag::doc {

/// The preambles of the examples, and the text that `within` puts around them. Many share one, so each is shown once.
class Surroundings {
public:
    /// "after preamble 1, within frame 2", with links; empty for a test that stands alone.
    std::string linksFor(const testing::Test& test);
    /// All that has been linked to.
    [[nodiscard]] std::string markup() const;

private:
    std::vector<std::string> preambles_;
    std::vector<std::string> frames_;
};

} // namespace ag::doc
