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
};

/// A program with expectations, or a file with a snapshot.
struct Test {
    std::string name;
    Location where;
    syntax::Word start;
    std::vector<Program> preambles;
    Program program;
    std::vector<Expectation> expectations;
    std::filesystem::path file;
    bool ofBase = false;
    std::optional<Location> changedAt; ///< An extension says here that the test must now fail.
};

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
