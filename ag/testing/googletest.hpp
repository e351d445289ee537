#pragma once

#include <ag/testing/spec_tests.hpp>

#include <gtest/gtest.h>

#include <algorithm>

namespace ag::testing {

/// Adds each test of a spec to this GoogleTest program, in a suite with the name of the language. Call it before
/// RUN_ALL_TESTS. The CMake target ag::testing defines AG_SPEC_LIBRARY. `host` has the extern functions and
/// predeclared names that your program checks with.
inline void registerSpecTests(const agrt::Language& language, const std::string& spec,
                              const agrt::CheckOptions& host = {}, const std::string& specLibrary = AG_SPEC_LIBRARY) {
    struct Adapter : ::testing::Test {
        explicit Adapter(SpecTest adapted) : test(std::move(adapted)) {}
        void TestBody() override {
            if (const auto failure = test.run(); !failure.empty())
                ADD_FAILURE_AT(test.file.c_str(), test.line) << failure;
        }
        SpecTest test;
    };
    for (const auto& test : loadSpecTests(language, spec, specLibrary, host)) {
        // --gtest_filter gives these characters a meaning.
        std::string name = test.name;
        std::ranges::replace_if(
            name, [](char c) { return std::string_view(" -:*?#").find(c) != std::string_view::npos; }, '_');
        ::testing::RegisterTest(std::string(language.name).c_str(), name.c_str(), nullptr, nullptr, test.file.c_str(),
                                test.line, [test]() -> ::testing::Test* { return new Adapter(test); });
    }
}

inline void registerSpecTests(const agrt::Language& language, const std::string& spec, const std::string& specLibrary) {
    registerSpecTests(language, spec, {}, specLibrary);
}

} // namespace ag::testing
