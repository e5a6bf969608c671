#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <mutex>

namespace hail {

/// Imitates one slow disk that all workers share: it serves one read at a time, at a set rate.
/// Threads: any. Only charge() waits, and it holds no lock while it does.
class DiskThrottle {
public:
    /// A megabyte is 10^6 bytes, and 0 lifts the cap. Whoever is waiting is let go.
    void set_rate(double megabytes_per_s);

    /// Waits until the disk would have delivered these bytes, after all that were charged before them.
    void charge(std::size_t bytes);

private:
    using Clock = std::chrono::steady_clock;

    std::mutex mutex_;
    std::condition_variable rate_changed_;
    std::uint64_t rate_changes_ = 0;
    double bytes_per_s_ = 0;
    Clock::time_point busy_until_;
};

}  // namespace hail
