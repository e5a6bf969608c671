#pragma once

#include "hail/render/camera.hpp"
#include "hail/render/tile_store.hpp"

#include <span>
#include <vector>

namespace hail {

/// A tile with only those of its quarters that a view takes in.
struct VisibleTile {
    DrawnTile tile;
    std::array<float, 4> quarter_distance_m{};  ///< From the eye to the nearest point of each.
    float distance_m = 0;                       ///< The least of those that are drawn.

    [[nodiscard]] bool shows(std::size_t quarter) const { return (tile.quarters >> quarter & 1U) != 0; }
};

/// Overwrites `visible`, nearest first, so that the depth test spares the shading of what lies behind.
/// The frustum is the camera's, or the sun's in the same space.
void find_visible_tiles(std::span<const DrawnTile> tiles, const TileStore& store, float sea_level_m,
                        const Camera& camera, const Frustum& frustum, std::vector<VisibleTile>& visible);

}  // namespace hail
