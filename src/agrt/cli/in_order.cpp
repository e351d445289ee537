#include <agrt/cli/in_order.hpp>

#include <agrt/platform/threads.hpp>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

namespace agrt {
namespace {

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
    std::size_t threads = jobs != 0 ? std::min<std::size_t>(jobs, count) : count;
    if (threads > 1) threads = std::min<std::size_t>(threads, platform::processorCount());
    OrderedRun run(count, task);
    {
        std::vector<std::jthread> others;
        try {
            while (others.size() + 1 < threads) others.emplace_back([&run] { run.work(); });
        } catch (const std::system_error&) {
            // The threads that there are do all the work.
        }
        run.work();
    }
    run.rethrowFailure();
}

} // namespace agrt
