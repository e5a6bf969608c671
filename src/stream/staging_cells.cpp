#include "hail/stream/staging_cells.hpp"

#include "hail/core/assert.hpp"

#include <algorithm>

namespace hail {

StagingCells::StagingCells(const SinkCapacity& capacity) : cell_bytes_{capacity.cell_bytes}, memory_{capacity.staging} {
    HAIL_ASSERT(cell_bytes_ > 0 && memory_.size() >= cell_bytes_);
    for (std::size_t offset = 0; offset + cell_bytes_ <= memory_.size(); offset += cell_bytes_) {
        free_.push_back(offset);
    }
    spent_.reserve(free_.size());
}

std::optional<std::size_t> StagingCells::take() {
    const std::scoped_lock lock{free_mutex_};
    if (free_.empty()) {
        return std::nullopt;
    }
    const std::size_t offset = free_.back();
    free_.pop_back();
    return offset;
}

void StagingCells::fill(std::size_t offset, std::span<const std::byte> bytes) {
    HAIL_ASSERT(bytes.size() <= cell_bytes_);
    const std::shared_lock lock{memory_mutex_};
    if (!memory_.empty()) {
        std::ranges::copy(bytes, &memory_[offset]);
    }
}

void StagingCells::give_back(std::size_t offset, std::uint64_t current_frame) {
    spent_.push_back({offset, current_frame});
}

void StagingCells::recycle(std::uint64_t finished_frames) {
    while (!spent_.empty() && spent_.front().frame < finished_frames) {
        const std::scoped_lock lock{free_mutex_};
        free_.push_back(spent_.front().offset);
        spent_.erase(spent_.begin());
    }
}

void StagingCells::close() {
    const std::scoped_lock lock{memory_mutex_};
    memory_ = {};
}

}  // namespace hail
