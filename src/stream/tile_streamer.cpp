#include "hail/stream/tile_streamer.hpp"

#include "hail/core/assert.hpp"
#include "hail/stream/tile_loader.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace hail {
namespace {

bool is_at_rest(TileState state) { return state == TileState::resident || state == TileState::failed; }

}  // namespace

TileStreamer::TileStreamer(const TileGrid& grid, Executor& workers, TileSource& source, TileSink& sink,
                           const StreamSettings& settings)
    : grid_{grid}, sink_{sink}, settings_{settings}, tiles_(grid.tile_count()), draw_list_{sink.capacity().slots} {
    const SinkCapacity capacity = sink.capacity();
    HAIL_ASSERT(capacity.slots > 0);
    HAIL_ASSERT(settings.margin_m >= 0 && settings.margin_m <= max_sector_size_m && settings.first_retry_ms > 0);
    loader_ = std::make_shared<TileLoader>(workers, source, capacity, settings.max_loads);
    free_slots_.resize(capacity.slots);
    std::iota(free_slots_.rbegin(), free_slots_.rend(), 0U);
    counters_.slots = capacity.slots;
    set_load_distance(settings.load_distance);
}

TileStreamer::~TileStreamer() { loader_->close(); }

void TileStreamer::update(Vec2q player, double now_ms, std::size_t budget_bytes) {
    HAIL_ASSERT(std::this_thread::get_id() == main_thread_);
    const Frame frame{now_ms, budget_bytes, sink_.current_frame(), sink_.finished_frames()};
    counters_.uploads = 0;
    counters_.upload_bytes = 0;

    follow(player);
    loader_->recycle_cells(frame.finished);
    draw_list_.update(grid_, now_ms, advance_tiles(frame), [this](TileKey key) {
        const Tile& tile = tiles_[grid_.index_of(key)];
        return DrawList::Residence{tile.state, tile.slot, tile.wanted};
    });
    begin_reads();
    publish_events();
}

void TileStreamer::follow(Vec2q player) {
    const SectorCoord sector = grid_.sector_at(player);
    const TileKey own = grid_.key_of(sector);
    if (player_sector_ != sector) {
        player_sector_ = sector;
        events_.push_back({.kind = StreamEvent::Kind::entered, .key = own});
    }
    const TileRange previous = focus_.value_or(TileRange{own.x, own.y, own.x, own.y});
    const TileRange focus = next_focus(grid_, previous, player, settings_.margin_m);
    if (focus_ != focus) {
        focus_ = focus;
        want(select_tiles(grid_, focus, settings_.load_distance, counters_.slots));
    }
}

/// Only marks the tiles. The state machine acts on the marks.
void TileStreamer::want(const TileSelection& selection) {
    for (const ActiveTile& active : active_) {
        active.tile->wanted = false;
    }
    for (const TileKey key : selection.tiles) {
        tiles_[grid_.index_of(key)].wanted = true;
    }
    // Tiles that are leaving stay at the front, so that the slots they give up go to the most urgent.
    std::erase_if(active_, [](const ActiveTile& active) { return active.tile->wanted; });
    for (const TileKey key : selection.tiles) {
        active_.push_back({key, &tiles_[grid_.index_of(key)]});
    }
    over_budget_ = selection.left_out > 0;
}

/// Takes each tile as far as it can go in this frame. Returns true if any moved, or is blending out.
bool TileStreamer::advance_tiles(const Frame& frame) {
    bool moved = false;
    for (const auto& [key, tile] : active_) {
        for (TileState next{}; (next = next_state(key, *tile, frame)) != tile->state;) {
            tile->state = next;
            moved = true;
        }
        moved = moved || (tile->state == TileState::resident && !tile->wanted);
    }
    std::erase_if(active_, [](const ActiveTile& active) { return active.tile->state == TileState::absent; });
    return moved;
}

/// A pass of its own, so that every load that ended in this frame goes to the most urgent tile that waits.
void TileStreamer::begin_reads() {
    for (const auto& [key, tile] : active_) {
        if (tile->state == TileState::queued) {
            if (!loader_->can_begin()) {
                return;
            }
            tile->state = TileState::reading;
            tile->load = &loader_->begin(key);
        }
    }
}

void TileStreamer::publish_events() {
    for (const StreamEvent& event : events_) {
        for (const Subscriber& subscriber : subscribers_) {
            subscriber(event);
        }
    }
    events_.clear();
}

Result<void> TileStreamer::start(Vec2q player, const NextFrame& next_frame) {
    const auto is_awaited = [this](const ActiveTile& active) {
        return is_top_level(grid_, active.key.level) && !is_at_rest(active.tile->state);
    };
    const auto root_failed = [this] { return state(grid_.root()) == TileState::failed; };
    pump(player, next_frame, [&] { return root_failed() || std::ranges::none_of(active_, is_awaited); });
    if (root_failed()) {
        return tl::make_unexpected(root_error_);
    }
    return {};
}

void TileStreamer::settle(Vec2q player, const NextFrame& next_frame) {
    pump(player, next_frame, [this] { return settled(); });
}

void TileStreamer::pump(Vec2q player, const NextFrame& next_frame, const std::function<bool()>& done) {
    while (true) {
        update(player, next_frame(), std::numeric_limits<std::size_t>::max());
        if (done()) {
            return;
        }
        // Briefly, since what is awaited may be the sink and not a worker.
        loader_->wait_for_workers(std::chrono::milliseconds{1});
    }
}

void TileStreamer::set_load_distance(std::int32_t sectors) {
    sectors = std::clamp(sectors, 0, max_load_distance);
    if (sectors != settings_.load_distance) {
        settings_.load_distance = sectors;
        focus_.reset();
    }
}

void TileStreamer::set_disk_rate(double megabytes_per_s) { loader_->set_disk_rate(megabytes_per_s); }

void TileStreamer::subscribe(Subscriber subscriber) { subscribers_.push_back(std::move(subscriber)); }

bool TileStreamer::player_sector_is_coarse() const { return !draw_list_.draws(grid_.key_of(player_sector())); }

bool TileStreamer::settled() const {
    return focus_ && !draw_list_.is_blending() &&
           std::ranges::all_of(active_, [](const ActiveTile& a) { return is_at_rest(a.tile->state); });
}

bool TileStreamer::upload_ready() const { return !free_slots_.empty() && loader_->any_staged(); }

std::vector<SectorCoord> TileStreamer::resident_sectors() const {
    std::vector<SectorCoord> sectors;
    for (const auto& [key, tile] : active_) {
        if (key.level == 0 && tile->state == TileState::resident) {
            sectors.push_back(grid_.sector_of(key));
        }
    }
    std::ranges::sort(sectors);
    return sectors;
}

}  // namespace hail
