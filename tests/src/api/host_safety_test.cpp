#include "ml.hpp"

#include "tests/support/repeat.hpp"

#include <agrt/cli/in_order.hpp>
#include <agrt/platform/threads.hpp>
#include <agrt/values/limits.hpp>

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <unistd.h>

namespace agrt {
namespace {

Result checkMl(const std::string& text) { return check(ml_checker::language(), Source("text", text), {.tree = true}); }

std::string nested(std::size_t depth, const std::string& core) {
    return "let x = " + support::repeat("(1, ", depth) + core + std::string(depth, ')') + ";;";
}

/// All that a host might ask for.
std::string findingsIn(const std::string& text) {
    const Result result = checkMl(text);
    std::string findings;
    for (const Diagnostic& diagnostic : result.diagnostics()) findings += diagnostic.message + '\n';
    for (const Symbol& symbol : result.tree().symbols()) findings += symbol["type"].text() + '\n';
    return findings;
}

TEST(Host, GetsTheSameOnAThreadWithLittleStack) {
    ASSERT_TRUE(checkMl(nested(600, "1")).ok());
    for (const std::string& text : {nested(1, "1"), nested(600, "1"), nested(600, "1 + true"), nested(20, "1 +")}) {
        const std::string expected = findingsIn(text);
        for (const std::size_t kibibytes : {32, 104, 128, 300}) {
            std::string found;
            // A thread sanitizer refuses the smallest stacks.
            if (!platform::runOnThread(kibibytes << 10U, [&] { found = findingsIn(text); })) continue;
            EXPECT_EQ(found, expected) << kibibytes;
        }
    }
}

/// The status is the count of the programs that pass.
[[noreturn]] void checkWithoutThreads() {
    constexpr uid_t nobody = 65534;
    const rlimit none{0, 0};
    // The limit does not bind root.
    if ((::getuid() == 0 && ::setuid(nobody) != 0) || ::setrlimit(RLIMIT_NPROC, &none) != 0) ::_exit(0);
    if (platform::runOnThread(std::size_t{1} << 20U, [] {})) ::_exit(0);
    int passed = 0;
    runInOrder(3, 0, [&](std::size_t) -> Sequel {
        return [&, ok = checkMl(nested(1000, "1")).ok()] { passed += ok ? 1 : 0; };
    });
    ::_exit(passed);
}

TEST(Host, ChecksDeepProgramsWhereNoThreadCanStart) {
    // Unoptimised code needs more stack for these than a process starts with. A forked child may not start threads.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(platform::runOnThread(ownStack, checkWithoutThreads), testing::ExitedWithCode(3), "");
}

TEST(Host, ALoneCrEndsALine) {
    const Result result = checkMl("let a = 1;;\r(* b *)\rlet c = d;;\r");
    ASSERT_EQ(result.diagnostics().size(), 1U);
    EXPECT_EQ(result.source().position(result.diagnostics()[0].where.span.begin).line, 3U);
}

template <class Owner>
constexpr bool givesTree = requires {
    std::declval<Owner>().tree().root();
};
static_assert(givesTree<Result&> && givesTree<const Result&> && !givesTree<Result> && !givesTree<const Result>);

TEST(Host, MayLoopOverTheDiagnosticsOfATemporary) {
    std::string marked;
    for (const Diagnostic& diagnostic : checkMl("let a = missing;;").diagnostics()) marked += diagnostic.where.text();
    EXPECT_EQ(marked, "missing");
}

} // namespace
} // namespace agrt
