#include "hail/stream/reader_threads.hpp"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

namespace hail {

struct ReaderThreads::Shared {
    void work() {
        if (on_start) {
            on_start();
        }
        std::unique_lock lock{mutex};
        while (true) {
            job_added.wait(lock, [this] { return closing || !jobs.empty(); });
            if (jobs.empty()) {
                return;
            }
            std::function<void()> job = std::move(jobs.front());
            jobs.pop_front();
            lock.unlock();
            std::exchange(job, {})();  // What it captured goes too, outside the lock.
            lock.lock();
            --unfinished;
            job_ended.notify_one();
        }
    }

    std::function<void()> on_start;

    std::mutex mutex;  // Guards all below.
    std::condition_variable job_added;
    std::condition_variable job_ended;
    std::deque<std::function<void()>> jobs;
    std::size_t unfinished = 0;
    bool closing = false;
};

ReaderThreads::ReaderThreads(std::function<void()> on_start) : shared_{std::make_shared<Shared>()} {
    shared_->on_start = std::move(on_start);
}

ReaderThreads::~ReaderThreads() {
    constexpr std::chrono::milliseconds grace{250};
    std::unique_lock lock{shared_->mutex};
    shared_->closing = true;
    shared_->job_added.notify_all();
    const bool all_ended = shared_->job_ended.wait_for(lock, grace, [this] { return shared_->unfinished == 0; });
    lock.unlock();
    for (std::thread& thread : threads_) {
        all_ended ? thread.join() : thread.detach();
    }
}

void ReaderThreads::submit(std::function<void()> job) {
    std::unique_lock lock{shared_->mutex};
    shared_->jobs.push_back(std::move(job));
    const bool all_busy = ++shared_->unfinished > threads_.size();
    lock.unlock();
    if (all_busy) {
        threads_.emplace_back([shared = shared_] { shared->work(); });
    }
    shared_->job_added.notify_one();
}

}  // namespace hail
