#include <agrt/platform/threads.hpp>

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __linux__
#include <sched.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#endif

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <future>
#include <thread>

namespace agrt::platform {
namespace {

struct StackRange {
    std::uintptr_t low = 0;
    std::uintptr_t high = 0;

    [[nodiscard]] bool holds(std::uintptr_t address) const { return low < address && address < high; }
};

StackRange stackOfThisThread([[maybe_unused]] std::uintptr_t position) {
#ifdef __linux__
    // For the first thread the C library would read /proc, which is slow and may be missing. The program's name lies at
    // the top of that stack.
    if (rlimit limit{}; ::syscall(SYS_gettid) == ::getpid() && ::getrlimit(RLIMIT_STACK, &limit) == 0) {
        constexpr rlim_t maxAssumed = rlim_t{1} << 30U;
        const std::uintptr_t top = ::getauxval(AT_EXECFN);
        const StackRange range{top - std::min(limit.rlim_cur, maxAssumed), top};
        if (range.holds(position)) return range;
    }
    if (pthread_attr_t attributes; ::pthread_getattr_np(::pthread_self(), &attributes) == 0) {
        void* low = nullptr;
        std::size_t size = 0;
        ::pthread_attr_getstack(&attributes, &low, &size);
        ::pthread_attr_destroy(&attributes);
        return {reinterpret_cast<std::uintptr_t>(low), reinterpret_cast<std::uintptr_t>(low) + size};
    }
#endif
    return {};
}

/// Version 2 has "QUOTA PERIOD" in one file and version 1 has two files. No limit is "max" or -1.
std::optional<unsigned> quotaOfGroup(const std::filesystem::path& group) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
        std::ifstream(group / "cpu.cfs_quota_us") >> quota;
        std::ifstream(group / "cpu.cfs_period_us") >> period;
    }
    if (quota <= 0 || period <= 0) return std::nullopt;
    return static_cast<unsigned>((quota - 1) / period + 1);
}

} // namespace

std::size_t stackLeft() {
    const auto position = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    thread_local const StackRange stack = stackOfThisThread(position);
    return stack.holds(position) ? position - stack.low : 0;
}

bool runOnThread(std::size_t stackBytes, const std::function<void()>& job) {
    std::packaged_task<void()> task(job);
    const auto run = [](void* started) -> void* {
        (*static_cast<decltype(task)*>(started))();
        return nullptr;
    };
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_t thread{};
    const int failure = ::pthread_create(&thread, &attributes, run, &task);
    ::pthread_attr_destroy(&attributes);
    if (failure != 0) return false;
    ::pthread_join(thread, nullptr);
    task.get_future().get();
    return true;
}

unsigned processorCount() {
#ifdef __linux__
    if (cpu_set_t allowed; ::sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        const auto count = static_cast<unsigned>(CPU_COUNT(&allowed));
        return std::min(count, processorQuota("/").value_or(count));
    }
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

std::optional<unsigned> processorQuota(const std::filesystem::path& root) {
    std::optional<unsigned> least;
    std::ifstream groups(root / "proc/self/cgroup");
    // Each line is "NUMBER:CONTROLLERS:PATH", and that of version 2 has no controllers.
    for (std::string number, controllers, path;
         std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
        if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
        const auto mount = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
        // A limit further up binds too, and a container may see its own group as the top.
        for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
            if (const auto quota = quotaOfGroup(mount / group)) least = std::min(*quota, least.value_or(*quota));
            if (group.empty()) break;
        }
    }
    return least;
}

} // namespace agrt::platform
