// Extreme programs and specs get their verdicts within 2 GiB, on the main thread and on another.

#include "fuzz/shipped.hpp"
#include "nested.hpp"
#include "recursive.hpp"
#include "tests/limits/programs.hpp"
#include "tests/limits/repeat.hpp"
#include "tests/limits/specs.hpp"

#include "ag/pipeline.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <future>

namespace limits {
namespace {

class DataLimit : public testing::Environment {
    void SetUp() override {
        // The sanitizers reserve terabytes before the tests start.
#ifndef AG_SANITIZED
        constexpr rlimit twoGibibytes{rlim_t{2} << 30U, rlim_t{2} << 30U};
        ASSERT_EQ(::setrlimit(RLIMIT_DATA, &twoGibibytes), 0);
#endif
    }
};

const auto* const dataLimit = testing::AddGlobalTestEnvironment(new DataLimit);

std::string verdictOf(const agrt::Diagnostics& diagnostics) {
    if (diagnostics.empty()) return "ok";
    return std::to_string(diagnostics.size()) + ' ' + diagnostics[0].code + ": " + diagnostics[0].message;
}

/// The two threads work at once, so that they share the limit as the workers of a checker do.
void expectOnBothThreads(const std::function<std::string()>& judge, const std::string& verdict) {
    auto onWorker = std::async(std::launch::async, judge);
    const std::string onMain = judge();
    EXPECT_THAT(onMain, testing::MatchesRegex(verdict));
    EXPECT_THAT(onWorker.get(), testing::MatchesRegex(verdict));
}

void expectVerdict(const agrt::Language& language, const agrt::Source& program, const std::string& verdict) {
    expectOnBothThreads([&] { return verdictOf(agrt::check(language, program).diagnostics()); }, verdict);
}

using Programs = testing::TestWithParam<ExtremeProgram>;

TEST_P(Programs, GetTheirVerdicts) {
    const auto languages = fuzz::shippedLanguages();
    const agrt::Language& language = **std::ranges::find(languages, GetParam().language, &agrt::Language::name);
    expectVerdict(language, {"extreme", GetParam().text()}, GetParam().verdict);
}

INSTANTIATE_TEST_SUITE_P(Extreme, Programs, testing::ValuesIn(extremePrograms()),
                         [](const auto& test) { return test.param.language + '_' + test.param.name; });

using Specs = testing::TestWithParam<ExtremeSpec>;

TEST_P(Specs, GetTheirVerdicts) {
    const agrt::Source source("x.ag", "language x;" + GetParam().text());
    const auto judge = [&] {
        const ag::Analysis analysis = ag::analyse(source, {});
        const bool generates = agrt::hasErrors(analysis.diagnostics) || !ag::generate(analysis).source.empty();
        return generates ? verdictOf(analysis.diagnostics) : "no code";
    };
    expectOnBothThreads(judge, GetParam().verdict);
}

INSTANTIATE_TEST_SUITE_P(Extreme, Specs, testing::ValuesIn(extremeSpecs()),
                         [](const auto& test) { return test.param.name; });

TEST(KeptScopes, AreSearchedUpToALimit) {
    const auto expect = [](int depth, const std::string& verdict) {
        expectVerdict(nested_checker::language(), {"program", "outer " + nest(depth, "(x ", "outer", ")")}, verdict);
    };
    expect(10'000, "ok");
    expect(10'001, "1 limit: looking this name up passes the limit of 10000 .*");
}

TEST(Recursion, EndsAtALimit) {
    const auto expect = [](const std::string& program, const std::string& verdict) {
        expectVerdict(recursive_checker::language(), {"program", program}, verdict);
    };
    expect("down 99999", "ok");
    expect("down 100000", "1 limit: the spec's function 'down' passes the limit of 100000 calls inside one another");
    expect("forever", "1 limit: the spec's function 'p[io]ng' passes the limit of 100000 calls inside one another");
    expect("fork 10", "ok");
    expect("fork 60", "1 limit: the spec's function 'fork' passes the limit of 20000000 calls, and 16 more .*");
    expect("forks" + repeat(100, " 20"), "1 limit: the spec's function 'fork' passes the limit of 20000000 calls.*");
    expect("fan", "1 limit: the spec's function 'fan.' passes the limit of 20000000 calls.*");
    expect("spin", "1 limit: the spec's function 'spin.' passes the limit of 20000000 calls.*");
    expect("double 60", "1 limit: names and lists need more than the limit of 512 MiB, in the rule at .*");
    expect("echo 60", "1 limit: a text is longer than the limit of [0-9]+ MiB.*");
}

} // namespace
} // namespace limits
