#include <agrt/run/own_stack.hpp>

#include <agrt/eval/limits.hpp>

#include <future>
#include <pthread.h>

namespace agrt {

void runOnOwnStack(std::size_t bytes, const std::function<void()>& job) {
    // The guard checks only now and then, and throwing takes some stack as well.
    constexpr std::size_t margin = 2 * mebibyte;
    std::packaged_task<void()> task(job);
    const auto run = [](void* started) -> void* {
        (*static_cast<decltype(task)*>(started))();
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes + margin);
    pthread_t thread{};
    const int failure = pthread_create(&thread, &attributes, run, &task);
    pthread_attr_destroy(&attributes);
    if (failure != 0) throw std::bad_alloc();
    pthread_join(thread, nullptr);
    task.get_future().get();
}

} // namespace agrt
