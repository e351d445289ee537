#pragma once

#include "ag/testing/program.hpp"

#include <filesystem>
#include <memory>

namespace ag::testing {

/// An expectation as it was written, with the spans of its marks.
struct Expectation {
    syntax::Expectation written;
    std::optional<Span> span;
    Span declaration;
    std::vector<std::optional<Span>> noteSpans;
    std::vector<std::optional<std::string>> fixedPrograms{}; ///< For each fix, without its indentation.
};

/// A file that a test's program may load, or is checked together with.
struct TestFile {
    std::string path;
    Span extent;
};

/// A program with expectations, or a file with a snapshot.
struct Test {
    std::string name;
    Location where;
    syntax::Word start;
    std::vector<Program> preambles;
    Program program; ///< With the texts of `files` after its own.
    std::vector<TestFile> files;
    bool together = false;
    std::vector<Expectation> expectations;
    std::filesystem::path file;
    bool ofBase = false;
    std::optional<Location> changedAt; ///< An extension says here that the test must now fail.
};

/// What the other files of a test call its program.
inline constexpr std::string_view programPath = "main";

/// Without those of its other files.
inline std::string_view ownText(const Test& test) {
    return std::string_view(test.program.text)
        .substr(0, test.files.empty() ? std::string::npos : test.files.front().extent.begin - 1);
}

/// A mutant that is said to change nothing.
struct Equivalence {
    syntax::Word mutant;
    bool ofBase = false;
};

struct Tests {
    std::vector<std::unique_ptr<agrt::Source>> sources;
    std::vector<Test> tests;
    std::vector<Equivalence> equivalences;
    /// What imports and suites name, whether or not it is there.
    std::vector<std::filesystem::path> imports, suites;
};

/// A way in which a test failed.
struct Mismatch {
    Location where;
    std::string expected;
    std::string actual;
};

} // namespace ag::testing
