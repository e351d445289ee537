#pragma once

#include "ag/emit/generated.hpp"
#include "ag/testing/job.hpp"

namespace ag::testing {

/// Links the checker with the test runner, and lets that program do the job. Gives the exit status.
int testCompiled(Generated checker, std::string_view language, const Job& job);

/// The `main` of that program.
int compiledTestsMain(const agrt::Language& language, int argc, char** argv);

} // namespace ag::testing
