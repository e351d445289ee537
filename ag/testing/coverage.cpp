#include "ag/testing/coverage.hpp"

#include <agrt/diagnostics/excerpt.hpp>

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace ag::testing {

std::uint64_t hitsOf(const Outcome& outcome, std::size_t probe) {
    return probe < outcome.probes.size() ? outcome.probes[probe] : 0;
}

Coverage::Coverage(const std::vector<Point>& points, const std::vector<Outcome>& outcomes) {
    for (const auto& point : points) {
        points_.push_back({point, 0});
        for (const auto& outcome : outcomes) points_.back().hits += hitsOf(outcome, point.probe);
    }
    std::ranges::stable_sort(points_, {}, [](const Counted& counted) {
        return std::tie(counted.point.where.source->name(), counted.point.where.span.begin);
    });
}

std::size_t Coverage::reached() const { return points_.size() - std::ranges::count(points_, 0, &Counted::hits); }

double Coverage::percent() const {
    return points_.empty() ? 100 : 100.0 * static_cast<double>(reached()) / static_cast<double>(points_.size());
}

std::string Coverage::report() const {
    std::string text;
    for (const auto& [point, hits] : points_)
        if (hits == 0)
            text += fmt::format("{}: no test reaches {}\n", agrt::describe(point.where), agrt::printable(point.what));
    // Rounded down, so that 100.0 means all.
    return text +
           fmt::format("coverage: {:.1f}% ({} of {})\n", std::floor(percent() * 10) / 10, reached(), points_.size());
}

std::string Coverage::lcov() const {
    std::map<std::string, std::map<std::uint32_t, std::vector<std::uint64_t>>> files;
    for (const auto& [point, hits] : points_) {
        const auto& [source, span] = point.where;
        files[source->name()][source->position(span.begin).line].push_back(hits);
    }
    std::string text;
    for (const auto& [file, lines] : files) {
        auto path = std::filesystem::absolute(file).lexically_normal().string();
        std::ranges::replace(path, '\n', '?');
        text += fmt::format("TN:\nSF:{}\n", path);
        std::size_t linesHit = 0, branches = 0, branchesHit = 0;
        for (const auto& [line, counts] : lines) {
            // lcov refuses a branch that was taken on a line that was not reached.
            const std::uint64_t hits = std::ranges::max(counts);
            for (std::size_t branch = 0; branch < counts.size(); ++branch)
                text +=
                    fmt::format("BRDA:{},0,{},{}\n", line, branch, hits == 0 ? "-" : std::to_string(counts[branch]));
            text += fmt::format("DA:{},{}\n", line, hits);
            const std::size_t missed = std::ranges::count(counts, 0);
            linesHit += hits != 0 ? 1 : 0;
            branches += counts.size();
            branchesHit += counts.size() - missed;
        }
        text +=
            fmt::format("BRF:{}\nBRH:{}\nLF:{}\nLH:{}\nend_of_record\n", branches, branchesHit, lines.size(), linesHit);
    }
    return text;
}

} // namespace ag::testing
