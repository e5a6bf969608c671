#include "hail/app/ui_model_builder.hpp"

#include "hail/present/presenter.hpp"
#include "hail/present/sight.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace hail {
namespace {

std::optional<EncounterMarker> nearest_encounter(const Match& match, const Camera& camera) {
    std::optional<EncounterMarker> nearest;
    for (std::size_t index = 0; index < match.rules().encounters.size(); ++index) {
        const glm::vec2 way_m =
            screen_direction(camera, match.player().craft.position, match.rules().encounters[index].centre);
        const bool is_nearer = !nearest || glm::length(way_m) < nearest->distance_m;
        if (is_nearer && match.state().encounters[index].phase != EncounterPhase::beaten) {
            nearest = EncounterMarker{{way_m.x, way_m.y}, glm::length(way_m)};
        }
    }
    return nearest;
}

SectorMark mark_of(TileState state) {
    switch (state) {
        case TileState::queued: return SectorMark::queued;
        case TileState::reading: return SectorMark::reading;
        case TileState::uploading: return SectorMark::uploading;
        case TileState::resident: return SectorMark::resident;
        case TileState::retiring: return SectorMark::retiring;
        case TileState::failed: return SectorMark::failed;
        case TileState::absent: break;
    }
    return SectorMark::absent;
}

}  // namespace

HudModel UiModelBuilder::hud(const Match& match, const Camera& camera, const HoverField& hover) {
    const Player& player = match.player();
    offscreen_enemies_.clear();
    for (const auto& entry : match.state().enemies) {
        if (!in_view(camera, hover, entry.object.position)) {
            const glm::vec2 way_m = screen_direction(camera, player.craft.position, entry.object.position);
            offscreen_enemies_.push_back({way_m.x, way_m.y});
        }
    }
    HudModel hud{.health = player.health,
                 .max_health = Player::max_health,
                 .score = player.score,
                 .grazes = player.grazes,
                 .offscreen_enemies = offscreen_enemies_};
    if (const auto* threat = main_threat(match.state(), match.rules(), player)) {
        const EnemyPrefab& prefab = match.rules().prefabs[threat->prefab];
        hud.threat = {prefab.name, static_cast<float>(threat->object.health) / static_cast<float>(prefab.max_health)};
    } else if (!match.state().storm.active()) {
        hud.nearest_encounter = nearest_encounter(match, camera);
    }
    return hud;
}

BulletsModel UiModelBuilder::bullets(const Match& match, bool in_detail) {
    const BulletStore& store = match.state().bullets;
    slot_bins_.clear();
    if (in_detail) {
        const SlotOccupancy& occupancy = store.occupancy();
        const std::size_t bins = std::min(store.stats().capacity / occupancy.slots_per_bin(), SlotOccupancy::bin_count);
        for (const std::uint32_t live : std::span{occupancy.live}.first(bins)) {
            slot_bins_.push_back(static_cast<float>(live) / static_cast<float>(occupancy.slots_per_bin()));
        }
    }
    return {.pooling = store.pooling(),
            .live = store.stats().live,
            .storm_size = match.state().storm.bullets,
            .storm_hits = match.state().storm.hits,
            .capacity = store.stats().capacity,
            .refused = store.stats().refused,
            .vector_target = store.vector_target(),
            .slot_bins = slot_bins_};
}

SectorsModel UiModelBuilder::sectors(const TileStreamer& streamer, bool in_detail) {
    const SectorCoord centre = streamer.player_sector();
    const std::int32_t radius = std::max(streamer.load_distance() + 2, 4);
    sector_marks_.clear();
    for (std::int32_t y = centre.y - radius; in_detail && y <= centre.y + radius; ++y) {
        for (std::int32_t x = centre.x - radius; x <= centre.x + radius; ++x) {
            const TileKey key = streamer.grid().key_of({x, y});
            sector_marks_.push_back(streamer.grid().contains(key) ? mark_of(streamer.state(key)) : SectorMark::outside);
        }
    }
    return {.current = centre,
            .map_radius = radius,
            .map = sector_marks_,
            .load_distance = streamer.load_distance(),
            .wanted_tiles_fit = !streamer.over_budget(),
            .loads = streamer.counters().sector_loads,
            .unloads = streamer.counters().sector_unloads};
}

}  // namespace hail
