#include "hail/pool/thread_team.hpp"

#include "hail/core/assert.hpp"

namespace hail {

ThreadTeam::ThreadTeam(unsigned size) {
    for (unsigned part = 1; part < size; ++part) {
        threads_.emplace_back([this, part] { work(part); });
    }
}

ThreadTeam::~ThreadTeam() {
    const std::scoped_lock lock{mutex_};
    closing_ = true;
    started_.notify_all();
}

void ThreadTeam::run(Job job) {
    HAIL_ASSERT(job.parts >= 1 && job.parts <= size());
    if (job.parts == 1) {
        job.call(job.body, 0);
        return;
    }
    std::unique_lock lock{mutex_};
    job_ = job;
    parts_running_ = job.parts - 1;
    ++jobs_started_;
    lock.unlock();
    started_.notify_all();

    job.call(job.body, 0);

    lock.lock();
    finished_.wait(lock, [&] { return parts_running_ == 0; });
}

void ThreadTeam::work(unsigned part) {
    std::unique_lock lock{mutex_};
    for (std::uint64_t last_job = 0;; last_job = jobs_started_) {
        started_.wait(lock, [&] { return closing_ || (jobs_started_ != last_job && part < job_.parts); });
        if (closing_) {
            return;
        }
        const Job job = job_;
        lock.unlock();
        job.call(job.body, part);
        lock.lock();
        if (--parts_running_ == 0) {
            finished_.notify_one();
        }
    }
}

}  // namespace hail
