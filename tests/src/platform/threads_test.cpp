#include <agrt/platform/threads.hpp>

#include "tests/support/scratch.hpp"

#include <gtest/gtest.h>

namespace agrt::platform {
namespace {

TEST(Threads, KnowTheirStack) {
    constexpr std::size_t bytes = std::size_t{4} << 20U;
    std::size_t left = 0;
    ASSERT_TRUE(runOnThread(bytes, [&] { left = stackLeft(); }));
    EXPECT_GT(left, bytes / 2);
    EXPECT_LT(left, bytes);
    EXPECT_GT(stackLeft(), 0U);
}

TEST(ProcessorQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
    support::Scratch root;
    EXPECT_EQ(processorQuota(root.folder()), std::nullopt);
    root.write("proc/self/cgroup", "0::/a/b\n");
    root.write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
    EXPECT_EQ(processorQuota(root.folder()), std::nullopt);
    root.write("sys/fs/cgroup/cpu.max", "800000 100000\n");
    root.write("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
    EXPECT_EQ(processorQuota(root.folder()), 3U);
}

TEST(ProcessorQuota, ReadsVersionOneInsideAContainer) {
    support::Scratch root;
    root.write("proc/self/cgroup", "3:cpuset:/other\n2:cpu,cpuacct:/docker/1f\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(processorQuota(root.folder()), std::nullopt);
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    EXPECT_EQ(processorQuota(root.folder()), 1U);
}

} // namespace
} // namespace agrt::platform
