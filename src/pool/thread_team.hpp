#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>
#include <vector>

namespace hail {

/// Threads that stay alive to share one job at a time. Unlike an Executor, it allocates nothing to run one.
/// Threads: call run() from one thread at a time.
class ThreadTeam {
public:
    /// The caller of run() is one of the `size`.
    explicit ThreadTeam(unsigned size);
    ThreadTeam(ThreadTeam&&) = delete;
    ~ThreadTeam();

    [[nodiscard]] unsigned size() const { return static_cast<unsigned>(threads_.size()) + 1; }

    /// Calls `body` with each number below `parts` (from 1 to size()), each on its own thread, and waits for them all.
    template <class Body>
    void run(unsigned parts, const Body& body) {
        const auto call = [](const void* erased, unsigned part) { (*static_cast<const Body*>(erased))(part); };
        run(Job{.call = call, .body = &body, .parts = parts});
    }

private:
    struct Job {
        void (*call)(const void* body, unsigned part) = nullptr;
        const void* body = nullptr;
        unsigned parts = 0;
    };

    void run(Job job);
    void work(unsigned part);

    std::mutex mutex_;
    std::condition_variable started_;
    std::condition_variable finished_;
    Job job_;
    std::uint64_t jobs_started_ = 0;
    unsigned parts_running_ = 0;
    bool closing_ = false;
    std::vector<std::jthread> threads_;  // Last, so that they are joined while the rest still exists.
};

}  // namespace hail
