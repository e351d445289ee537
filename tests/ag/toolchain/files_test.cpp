#include "ag/toolchain/cache.hpp"
#include "ag/toolchain/depfile.hpp"
#include "ag/toolchain/failure.hpp"
#include "ag/toolchain/output_files.hpp"
#include "ag/toolchain/process.hpp"

#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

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

Cache::Fill fillWith(const std::string& text) {
    return [text](const fs::path& folder) { writeFiles({{folder / "file", text}}); };
}

void age(const fs::path& entry, int hours) {
    fs::last_write_time(entry, fs::file_time_type::clock::now() - std::chrono::hours(hours));
}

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
    EXPECT_EQ(depfile({"a b.cpp", "c.hpp"}, {"$x #1.ag"}), "a\\ b.cpp c.hpp: \\\n  $$x\\ \\#1.ag\n$$x\\ \\#1.ag:\n");
    EXPECT_EQ(failureOf([] { depfile({"a"}, {"b;c"}); }),
              "a depfile cannot name 'b;c': Make misreads a line break, a tab, ';', '|' and '\\' in a path");
}

TEST(Process, PassesWordsAsTheyAre) {
    EXPECT_EQ(runProcess({"printf", "%s|", "a b", "$HOME;"}).output, "a b|$HOME;|");
    EXPECT_EQ(runProcess({"false"}).status, 1);
    EXPECT_EQ(failureOf([] { runProcess({"./missing"}); }), "cannot run './missing': No such file or directory");
}

TEST(Cache, KeysTellPartsApart) { EXPECT_NE(cacheKey({"ab", "c"}), cacheKey({"a", "bc"})); }

TEST(Cache, FillsAnEntryOnce) {
    const support::Scratch scratch;
    const Cache cache(scratch.folder());
    const fs::path first = cache.entry("k", fillWith("first"));
    EXPECT_EQ(first, cache.entry("k", fillWith("second")));
    EXPECT_EQ(scratch.read("k.ag-cache/file"), "first");
}

TEST(Cache, KeepsNothingOfAFailedFill) {
    const support::Scratch scratch;
    const auto failHalfWay = [](const fs::path& folder) {
        fillWith("half")(folder);
        throw ToolchainFailure("stopped");
    };
    EXPECT_EQ(failureOf([&] { Cache(scratch.folder()).entry("k", failHalfWay); }), "stopped");
    EXPECT_EQ(namesIn(scratch.folder()), Names{});
}

TEST(Cache, TakesTheEntryOfARunThatFinishesFirst) {
    const support::Scratch scratch;
    Cache(scratch.folder()).entry("k", [&](const fs::path& folder) {
        fillWith("slow")(folder);
        Cache(scratch.folder()).entry("k", fillWith("quick"));
    });
    EXPECT_EQ(scratch.read("k.ag-cache/file"), "quick");
    EXPECT_EQ(namesIn(scratch.folder()), Names{"k.ag-cache"});
}

TEST(Cache, EvictsTheLeastRecentlyUsedButNothingInUseOrForeign) {
    support::Scratch scratch;
    scratch.write("notes/file", "not an entry");
    scratch.write("tmp-interrupted.ag-cache/file", "12345");
    age(scratch.path("notes"), 5);
    age(scratch.path("tmp-interrupted.ag-cache"), 4);
    const Cache cache(scratch.folder(), 10);
    age(cache.entry("a", fillWith("12345")), 3);
    age(cache.entry("b", fillWith("12345")), 2);
    cache.entry("a", fillWith(""));
    cache.entry("c", fillWith("12345"));
    EXPECT_EQ(namesIn(scratch.folder()), (Names{"a.ag-cache", "c.ag-cache", "notes"}));
    cache.entry("d", fillWith("12345"));
    EXPECT_EQ(namesIn(scratch.folder()), (Names{"a.ag-cache", "c.ag-cache", "d.ag-cache", "notes"}));
}

} // namespace
} // namespace ag
