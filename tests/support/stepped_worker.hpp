#pragma once

#include "hail/core/executor.hpp"

#include <cstdint>
#include <deque>

namespace hail::test {

/// Runs its jobs only when the test says so.
class SteppedWorker final : public Executor {
public:
    void submit(std::function<void()> job) override { jobs.push_back(std::move(job)); }

    void run(std::size_t count = SIZE_MAX) {
        for (; count > 0 && !jobs.empty(); --count) {
            jobs.front()();
            jobs.pop_front();
        }
    }

    std::deque<std::function<void()>> jobs;
};

}  // namespace hail::test
