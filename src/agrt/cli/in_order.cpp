#include <agrt/cli/in_order.hpp>

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace agrt {
namespace {

/// Those that this process may use, which in a container are fewer than the machine has.
unsigned processorCount() {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return std::thread::hardware_concurrency();
    return static_cast<unsigned>(CPU_COUNT(&allowed));
}

class OrderedRun {
public:
    OrderedRun(std::size_t count, const std::function<Sequel(std::size_t)>& task) : task_(task), sequels_(count) {}

    void work() {
        for (std::size_t index = nextTask_++; index < sequels_.size(); index = nextTask_++)
            deliver(index, attempt(index));
    }

    void rethrowFailure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    Sequel attempt(std::size_t index) const {
        try {
            return task_(index);
        } catch (...) {
            return [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
    }

    void deliver(std::size_t index, Sequel sequel) {
        const std::lock_guard lock(mutex_);
        sequels_[index] = std::move(sequel);
        try {
            for (; nextSequel_ < sequels_.size() && sequels_[nextSequel_]; ++nextSequel_)
                std::exchange(sequels_[nextSequel_], nullptr)();
        } catch (...) {
            failure_ = std::current_exception();
            nextTask_ = nextSequel_ = sequels_.size();
        }
    }

    const std::function<Sequel(std::size_t)>& task_;
    std::atomic<std::size_t> nextTask_ = 0;
    std::mutex mutex_;
    std::vector<Sequel> sequels_;
    std::size_t nextSequel_ = 0;
    std::exception_ptr failure_;
};

} // namespace

void runInOrder(std::size_t count, unsigned jobs, const std::function<Sequel(std::size_t)>& task) {
    // More threads than processors would only add stacks, and enough of them would fail to start.
    const std::size_t threads = std::min<std::size_t>({count, jobs != 0 ? jobs : count, processorCount()});
    OrderedRun run(count, task);
    {
        std::vector<std::jthread> others;
        while (others.size() + 1 < threads) others.emplace_back([&run] { run.work(); });
        run.work();
    }
    run.rethrowFailure();
}

} // namespace agrt
