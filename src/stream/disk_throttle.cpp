#include "hail/stream/disk_throttle.hpp"

#include "hail/core/assert.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr double longest_read_s = 86'400;  // So that no rate, however small, overflows the clock.

}  // namespace

void DiskThrottle::set_rate(double megabytes_per_s) {
    HAIL_ASSERT(megabytes_per_s >= 0);
    const std::scoped_lock lock{mutex_};
    bytes_per_s_ = megabytes_per_s * 1e6;
    busy_until_ = {};
    ++rate_changes_;
    rate_changed_.notify_all();
}

void DiskThrottle::charge(std::size_t bytes) {
    std::unique_lock lock{mutex_};
    if (bytes_per_s_ == 0) {
        return;
    }
    const std::chrono::duration<double> cost{std::min(static_cast<double>(bytes) / bytes_per_s_, longest_read_s)};
    const Clock::time_point done = std::max(busy_until_, Clock::now()) + std::chrono::ceil<Clock::duration>(cost);
    busy_until_ = done;
    rate_changed_.wait_until(lock, done, [this, seen = rate_changes_] { return rate_changes_ != seen; });
}

}  // namespace hail
