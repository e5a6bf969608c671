#pragma once

#include "hail/core/executor.hpp"
#include "hail/stream/disk_throttle.hpp"
#include "hail/stream/tile_sink.hpp"
#include "hail/stream/tile_source.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

namespace hail {

/// One tile on its way from the source to a staging cell.
/// Invariant: while the phase is `working` a worker owns the plain members, and otherwise the main thread does.
/// To store the phase is to hand them over.
struct TileLoad {
    enum class Phase : std::uint8_t {
        idle,
        working,
        skipped,     ///< It was cancelled before the read began.
        failed,      ///< See `error`.
        needs_cell,  ///< The payload is read, but no cell was free, or it was cancelled meanwhile.
        staged,      ///< The payload's bulk is in `cell`.
    };

    std::atomic<Phase> phase = Phase::idle;
    std::atomic<bool> cancelled = false;  ///< A hint that saves the worker's time. It may be taken back.
    TileKey key;
    TilePayload payload;
    std::optional<std::size_t> cell;
    Error error;
};

/// The workers' half of streaming, and all that they share with the main thread: a few loads and the staging cells.
///
/// Threads: call the public members on the main thread. Only close() and wait_for_workers() wait: the one lock is
/// never held across a read or a copy. Each job shares ownership of the loader, since an executor may start a job
/// long after the streamer has gone.
class TileLoader : public std::enable_shared_from_this<TileLoader> {
public:
    TileLoader(Executor& workers, TileSource& source, const SinkCapacity& capacity, std::size_t max_loads);

    /// False while every load is in use.
    [[nodiscard]] bool can_begin() const;
    /// Hands the tile to a worker.
    [[nodiscard]] TileLoad& begin(TileKey key);
    /// Hands a load that needs a cell back to a worker, if a cell is free now.
    void resume(TileLoad& load);
    /// Describes a staged load to the sink.
    [[nodiscard]] StagedTile staged(const TileLoad& load, std::uint32_t slot) const;
    /// Ends a load that no worker has. Its cell, which the sink may be reading in this frame, waits for
    /// recycle_cells().
    void end(TileLoad& load, std::uint64_t current_frame);
    void recycle_cells(std::uint64_t finished_frames);

    [[nodiscard]] bool any_staged() const;
    void set_disk_rate(double megabytes_per_s) { throttle_.set_rate(megabytes_per_s); }

    /// Returns when some worker ends a job, or after the timeout.
    void wait_for_workers(std::chrono::milliseconds timeout);
    /// Waits for the jobs that are running. No later one touches the source or the staging memory.
    void close();

private:
    using Step = TileLoad::Phase (TileLoader::*)(TileLoad&);

    struct SpentCell {
        std::size_t cell = 0;
        std::uint64_t frame = 0;
    };

    void submit(Step step, TileLoad& load);
    [[nodiscard]] std::optional<std::size_t> take_cell();

    // These run on workers.
    void run(Step step, TileLoad& load);
    [[nodiscard]] TileLoad::Phase read(TileLoad& load);
    [[nodiscard]] TileLoad::Phase copy_to_cell(TileLoad& load);

    Executor& workers_;
    TileSource& source_;
    SinkCapacity capacity_;
    DiskThrottle throttle_;
    std::vector<TileLoad> loads_;
    std::vector<SpentCell> spent_cells_;  // The main thread's alone.

    std::mutex mutex_;  // Guards all below.
    std::condition_variable job_ended_;
    std::vector<std::size_t> free_cells_;
    int running_jobs_ = 0;
    bool closed_ = false;
};

}  // namespace hail
