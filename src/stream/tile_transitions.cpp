// The state machine of one tile. tile_state.hpp draws it.

#include "hail/stream/tile_loader.hpp"
#include "hail/stream/tile_streamer.hpp"

#include <algorithm>
#include <cmath>

namespace hail {
namespace {

using Phase = TileLoad::Phase;
using enum TileState;

constexpr int max_counted_failures = 6;  // The delay stops doubling here.

}  // namespace

TileState TileStreamer::next_state(TileKey key, Tile& tile, const Frame& frame) {
    const auto enqueue = [&] {
        tile.since_ms = frame.now_ms;
        return queued;
    };
    const auto retry_is_due = [&] {
        return frame.now_ms >= tile.since_ms + std::ldexp(settings_.first_retry_ms, tile.failures - 1);
    };
    switch (tile.state) {
        case absent: return tile.wanted ? enqueue() : absent;
        case queued: return tile.wanted ? queued : absent;  // begin_reads() moves it on.
        case reading: return collect_read(key, tile, frame);
        case uploading: return try_upload(key, tile, frame);
        case resident: return tile.wanted || draw_list_.needs(tile.slot) ? resident : retire(key, tile, frame);
        case retiring: return frame.finished > tile.retired_frame ? vacate_slot(tile) : retiring;
        case failed:
            if (!tile.wanted) {
                return absent;
            }
            return retry_is_due() ? enqueue() : failed;
    }
    return tile.state;
}

TileState TileStreamer::collect_read(TileKey key, Tile& tile, const Frame& frame) {
    switch (tile.load->phase.load()) {
        case Phase::needs_cell:
        case Phase::staged: return uploading;
        case Phase::skipped: end_load(tile, frame); return queued;
        case Phase::failed:
            report_failure(key, tile, frame);
            end_load(tile, frame);
            return failed;
        default:
            // The tile stays with its worker even if it is not wanted. Should the player return, this read serves.
            tile.load->cancelled = !tile.wanted;
            return reading;
    }
}

TileState TileStreamer::try_upload(TileKey key, Tile& tile, const Frame& frame) {
    TileLoad& load = *tile.load;
    load.cancelled = !tile.wanted;
    const Phase phase = load.phase;
    if (phase == Phase::working) {
        return uploading;
    }
    if (!tile.wanted) {
        end_load(tile, frame);
        return absent;
    }
    if (phase == Phase::needs_cell) {
        loader_->resume(load);
        return uploading;
    }

    const std::size_t size_bytes = load.payload.bulk.size();
    const bool affordable =
        counters_.uploads == 0 ? frame.budget_bytes > 0 : counters_.upload_bytes + size_bytes <= frame.budget_bytes;
    // A slot will come: no more tiles are wanted than there are slots, and the others are retiring.
    if (!affordable || free_slots_.empty()) {
        return uploading;
    }
    tile.slot = free_slots_.back();
    free_slots_.pop_back();
    sink_.upload(loader_->staged(load, tile.slot));
    end_load(tile, frame);
    tile.failures = 0;

    ++counters_.slots_used;
    ++counters_.uploads;
    counters_.upload_bytes += size_bytes;
    counters_.sector_loads += key.level == 0 ? 1 : 0;
    counters_.latency.add(frame.now_ms - tile.since_ms);
    events_.push_back({.kind = StreamEvent::Kind::loaded, .key = key});
    return resident;
}

TileState TileStreamer::retire(TileKey key, Tile& tile, const Frame& frame) {
    tile.retired_frame = frame.number;
    counters_.sector_unloads += key.level == 0 ? 1 : 0;
    events_.push_back({.kind = StreamEvent::Kind::unloaded, .key = key});
    return retiring;
}

TileState TileStreamer::vacate_slot(const Tile& tile) {
    free_slots_.push_back(tile.slot);
    --counters_.slots_used;
    return absent;
}

void TileStreamer::report_failure(TileKey key, Tile& tile, const Frame& frame) {
    counters_.failed += tile.failures == 0 ? 1 : 0;
    if (key == grid_.root()) {
        root_error_ = tile.load->error;  // Nothing can stand in for the root, so start() returns this.
    } else if (tile.failures == 0) {
        events_.push_back({.kind = StreamEvent::Kind::failed, .key = key, .error = tile.load->error});
    }
    tile.failures = static_cast<std::uint8_t>(std::min(tile.failures + 1, max_counted_failures));
    tile.since_ms = frame.now_ms;
}

void TileStreamer::end_load(Tile& tile, const Frame& frame) {
    loader_->end(*tile.load, frame.number);
    tile.load = nullptr;
}

}  // namespace hail
