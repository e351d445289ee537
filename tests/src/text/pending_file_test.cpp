#include <agrt/text/pending_file.hpp>

#include "tests/support/messages.hpp"
#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <future>

namespace agrt {
namespace {

namespace fs = std::filesystem;

void save(const std::string& path, std::string_view text) {
    const PendingFile file(path);
    file.write(text);
    file.commit();
}

TEST(PendingFile, KeepsLinksAndTheMode) {
    support::Scratch scratch;
    const auto mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(scratch.write("far/file", "old"), mode);
    fs::create_symlink("file", scratch.path("far/inner"));
    fs::create_symlink("far/inner", scratch.path("outer"));
    save(scratch.path("outer"), "new");
    EXPECT_EQ(scratch.read("far/file"), "new");
    EXPECT_EQ(fs::status(scratch.path("far/file")).permissions(), mode);
    EXPECT_TRUE(fs::is_symlink(scratch.path("outer")) && fs::is_symlink(scratch.path("far/inner")));
}

TEST(PendingFile, FollowsALinkToNothingButNotALoop) {
    support::Scratch scratch;
    fs::create_symlink("later", scratch.path("link"));
    save(scratch.path("link"), "new");
    EXPECT_EQ(scratch.read("later"), "new");
    fs::create_symlink("loop", scratch.path("loop"));
    EXPECT_THROW(save(scratch.path("loop"), "new"), UnwritableFile);
}

TEST(PendingFile, WritesToAPipeWhatAnotherProgramMade) {
    support::Scratch scratch;
    ASSERT_EQ(::mkfifo(scratch.path("pipe").c_str(), S_IRWXU), 0);
    auto received = std::async(std::launch::async, [&] { return scratch.read("pipe"); });
    const PendingFile file(scratch.path("pipe"));
    std::ofstream(file.path()) << "made";
    file.commit();
    EXPECT_EQ(received.get(), "made");
    EXPECT_TRUE(fs::is_fifo(scratch.path("pipe")));
}

TEST(PendingFile, AddsToAFileThatIsStandardOutput) {
    testing::internal::CaptureStdout();
    std::fputs("before ", stdout);
    save("/dev/stdout", "after");
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "before after");
}

TEST(PendingFile, APipeWithoutAReaderIsAnErrorAndNoSignal) {
    std::array<int, 2> ends{};
    ASSERT_EQ(::pipe(ends.data()), 0);
    ::close(ends[0]);
    const std::string path = "/dev/fd/" + std::to_string(ends[1]);
    EXPECT_EQ(support::refusalOf<UnwritableFile>([&] { save(path, "lost"); }),
              "cannot write '" + path + "': Broken pipe");
    ::close(ends[1]);
}

} // namespace
} // namespace agrt
