#pragma once

#include "hail/core/tile_grid.hpp"
#include "hail/platform/surface.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Everything that the interface shows, as plain values. Views need to last only for the call that is given them.

namespace hail {

/// The way from the middle of the screen to something off it. x is right and y is down; any length will do.
struct ScreenDirection {
    float x = 0;
    float y = 0;
};

struct EncounterMarker {
    ScreenDirection direction;
    float distance_m = 0;
};

struct ThreatBar {
    std::string_view name;
    float health_fraction = 1;
};

struct HudModel {
    std::int32_t health = 0;
    std::int32_t max_health = 1;
    bool dead = false;
    std::uint64_t score = 0;
    std::uint64_t grazes = 0;
    std::optional<ThreatBar> threat;
    std::span<const ScreenDirection> offscreen_enemies;
    std::optional<EncounterMarker> nearest_encounter;
    bool show_reticle = true;
    float game_speed = 1;  ///< Game time over real time, smoothed. Shown when it falls short of 1.
};

struct BulletsModel {
    bool pooling = true;
    bool instancing = true;
    std::uint32_t live = 0;
    std::uint32_t storm_size = 0;  ///< 0 is no storm.
    std::uint64_t storm_hits = 0;

    // Only the overlay shows the rest.
    std::uint32_t capacity = 0;
    std::uint64_t refused = 0;
    std::string_view vector_target;     ///< Highway's, such as "AVX2".
    std::span<const float> slot_bins;   ///< The slot table in about 1,024 equal runs: the share of each that is live.
    std::uint32_t draw_calls = 0;       ///< For bullets alone.
    std::uint32_t single_draw_cap = 0;  ///< With instancing off, this many bullets at most get a call each.
};

/// How a sector is coloured on the map. `outside` is beyond the edge of the world.
enum class SectorMark : std::uint8_t { absent, queued, reading, uploading, resident, retiring, failed, outside };

struct SectorsModel {
    SectorCoord current;

    // Only the overlay shows the rest.
    std::int32_t map_radius = 0;      ///< Two or so more than the load distance looks best.
    std::span<const SectorMark> map;  ///< The (2 * map_radius + 1)² round `current`, by rows from the north-west.
    float heading_rad = 0;            ///< Where the camera looks: 0 is north (-z), and east (+x) is a quarter turn.
    std::int32_t load_distance = 0;
    bool wanted_tiles_fit = true;
    std::uint64_t loads = 0;
    std::uint64_t unloads = 0;
};

struct GpuModel {
    std::string_view renderer;
    std::uint32_t draw_calls = 0;  ///< In the whole frame.
    std::size_t used_bytes = 0;
    std::size_t reserved_bytes = 0;
};

enum class QualityChoice : std::uint8_t { low, medium, high };
enum class RenderDocState : std::uint8_t { missing, installed, loaded };

struct UiModel {
    SurfaceSize size;
    float display_scale = 1;

    HudModel hud;
    BulletsModel bullets;
    SectorsModel sectors;
    GpuModel gpu;

    QualityChoice quality = QualityChoice::high;
    bool vsync = true;
    bool fullscreen = false;
    bool frozen = false;
    bool pause_on_focus_loss = true;
    RenderDocState renderdoc = RenderDocState::missing;
    bool awaiting_upload_capture = false;
};

}  // namespace hail
