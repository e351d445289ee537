#include "ag/toolchain/failure.hpp"
#include "ag/toolchain/output_files.hpp"
#include "ag/toolchain/process.hpp"
#include <agrt/text/depfile.hpp>

#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <set>

namespace ag {
namespace {

namespace fs = std::filesystem;
using Names = std::set<std::string>;

Names namesIn(const fs::path& folder) {
    Names names;
    for (const fs::path& path : fs::directory_iterator(folder)) names.insert(path.filename());
    return names;
}

std::string failureOf(const auto& action) { return support::refusalOf<std::runtime_error>(action); }

TEST(OutputFiles, AFailureLeavesTheEarlierOutputWhole) {
    support::Scratch scratch;
    writeFiles({{scratch.path("out/a"), "old"}});
    fs::create_directory(scratch.path("out/b"));
    EXPECT_EQ(failureOf([&] {
                  writeFiles({{scratch.path("out/a"), "new"}, {scratch.path("out/b"), "new"}});
              }),
              "cannot write '" + scratch.path("out/b") + "': it is a folder");
    EXPECT_EQ(scratch.read("out/a"), "old");
    EXPECT_EQ(namesIn(scratch.path("out")), (Names{"a", "b"}));
}

TEST(Depfile, EscapesPaths) {
    EXPECT_EQ(agrt::depfile({"a b.cpp", "c.hpp"}, {"$x #1.ag"}),
              "a\\ b.cpp c.hpp: \\\n  $$x\\ \\#1.ag\n$$x\\ \\#1.ag:\n");
    EXPECT_EQ(failureOf([] { agrt::depfile({"a"}, {"b;c"}); }),
              "a depfile cannot name 'b;c': Make misreads a line break, a tab, ';', '|' and '\\' in a path");
}

TEST(Process, PassesWordsAsTheyAre) {
    EXPECT_EQ(runProcess({"printf", "%s|", "a b", "$HOME;"}).output, "a b|$HOME;|");
    EXPECT_EQ(runProcess({"false"}).status, 1);
    EXPECT_EQ(failureOf([] { runProcess({"./missing"}); }), "cannot run './missing': No such file or directory");
}

TEST(Process, ALostStatusIsNoSuccess) {
    const auto earlier = std::signal(SIGCHLD, SIG_IGN);
    EXPECT_EQ(failureOf([] { runProcess({"false"}); }), "cannot wait for 'false': No child processes");
    std::signal(SIGCHLD, earlier);
}

} // namespace
} // namespace ag
