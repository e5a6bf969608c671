#include "hail/stream/tile_loader.hpp"

#include "hail/core/assert.hpp"

#include <algorithm>
#include <numeric>

namespace hail {
namespace {

using Phase = TileLoad::Phase;

bool is_idle(const TileLoad& load) { return load.phase == Phase::idle; }

}  // namespace

TileLoader::TileLoader(Executor& workers, TileSource& source, const SinkCapacity& capacity, std::size_t max_loads)
    : workers_{workers}, source_{source}, capacity_{capacity}, loads_(max_loads) {
    HAIL_ASSERT(max_loads > 0 && capacity.cell_bytes > 0 && capacity.staging.size() >= capacity.cell_bytes);
    free_cells_.resize(capacity.staging.size() / capacity.cell_bytes);
    std::iota(free_cells_.begin(), free_cells_.end(), std::size_t{0});
    spent_cells_.reserve(free_cells_.size());
}

bool TileLoader::can_begin() const { return std::ranges::any_of(loads_, is_idle); }

TileLoad& TileLoader::begin(TileKey key) {
    const auto load = std::ranges::find_if(loads_, is_idle);
    HAIL_ASSERT(load != loads_.end());
    load->key = key;
    load->cancelled = false;
    submit(&TileLoader::read, *load);
    return *load;
}

void TileLoader::resume(TileLoad& load) {
    HAIL_ASSERT(load.phase == Phase::needs_cell);
    load.cell = take_cell();
    if (load.cell) {
        submit(&TileLoader::copy_to_cell, load);
    }
}

StagedTile TileLoader::staged(const TileLoad& load, std::uint32_t slot) const {
    HAIL_ASSERT(load.cell.has_value());
    return {.key = load.key,
            .slot = slot,
            .header = load.payload.header,
            .staging_offset = *load.cell * capacity_.cell_bytes,
            .size_bytes = load.payload.bulk.size()};
}

void TileLoader::end(TileLoad& load, std::uint64_t current_frame) {
    HAIL_ASSERT(load.phase != Phase::working);
    if (load.cell) {
        spent_cells_.push_back({*load.cell, current_frame});
        load.cell.reset();
    }
    load.phase = Phase::idle;
}

void TileLoader::recycle_cells(std::uint64_t finished_frames) {
    // Cells are spent in the order of their frames, so the first is the oldest.
    while (!spent_cells_.empty() && spent_cells_.front().frame < finished_frames) {
        const std::scoped_lock lock{mutex_};
        free_cells_.push_back(spent_cells_.front().cell);
        spent_cells_.erase(spent_cells_.begin());
    }
}

bool TileLoader::any_staged() const {
    return std::ranges::any_of(loads_, [](const TileLoad& l) { return l.phase == Phase::staged && !l.cancelled; });
}

void TileLoader::wait_for_workers(std::chrono::milliseconds timeout) {
    std::unique_lock lock{mutex_};
    job_ended_.wait_for(lock, timeout);  // NOLINT(bugprone-spuriously-wake-up-functions): the caller polls anyway.
}

void TileLoader::close() {
    std::unique_lock lock{mutex_};
    closed_ = true;
    throttle_.set_rate(0);
    job_ended_.wait(lock, [this] { return running_jobs_ == 0; });
}

void TileLoader::submit(Step step, TileLoad& load) {
    load.phase = Phase::working;
    workers_.submit([self = shared_from_this(), step, &load] { self->run(step, load); });
}

std::optional<std::size_t> TileLoader::take_cell() {
    const std::scoped_lock lock{mutex_};
    if (free_cells_.empty()) {
        return std::nullopt;
    }
    const std::size_t cell = free_cells_.back();
    free_cells_.pop_back();
    return cell;
}

void TileLoader::run(Step step, TileLoad& load) {
    std::unique_lock lock{mutex_};
    if (closed_) {
        return;
    }
    ++running_jobs_;
    lock.unlock();

    load.phase = (this->*step)(load);

    lock.lock();
    --running_jobs_;
    job_ended_.notify_all();
}

Phase TileLoader::read(TileLoad& load) {
    if (load.cancelled) {
        return Phase::skipped;
    }
    if (const Result<void> result = source_.read(load.key, load.payload); !result) {
        load.error = result.error();
        return Phase::failed;
    }
    throttle_.charge(load.payload.disk_bytes);

    // Only now take a cell, so that a stuck read holds none. And never wait for one: resume() carries on from here.
    load.cell = load.cancelled ? std::nullopt : take_cell();
    return load.cell ? copy_to_cell(load) : Phase::needs_cell;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes the staging memory.
Phase TileLoader::copy_to_cell(TileLoad& load) {
    HAIL_ASSERT(load.cell.has_value());
    HAIL_ASSERT(load.payload.bulk.size() <= capacity_.cell_bytes);
    std::ranges::copy(load.payload.bulk, &capacity_.staging[*load.cell * capacity_.cell_bytes]);
    return Phase::staged;
}

}  // namespace hail
