#pragma once

#include "ag/testing/instrument.hpp"
#include "ag/testing/run.hpp"

namespace ag::testing {

/// How often the tests reached each point.
class Coverage {
public:
    Coverage(const std::vector<Point>& points, const std::vector<Outcome>& outcomes);

    [[nodiscard]] double percent() const;
    /// A line for each point that was never reached, and the total.
    [[nodiscard]] std::string report() const;
    /// A line counts as often as its most reached point, and each point is a branch.
    [[nodiscard]] std::string lcov() const;

private:
    struct Counted {
        Point point;
        std::uint64_t hits;
    };
    [[nodiscard]] std::size_t reached() const;

    std::vector<Counted> points_; ///< In source order.
};

std::uint64_t hitsOf(const Outcome& outcome, std::size_t probe);

} // namespace ag::testing
