#include "hail/render/visible_tiles.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>

namespace hail {
namespace {

/// Bounds a quarter with its water and its props.
Box3 quarter_bounds(glm::vec3 tile_corner, float half_m, const TileSummary& summary, int quarter, float sea_level_m) {
    float prop_size_m = 0;
    for (const PropRun& run : summary.prop_runs) {
        prop_size_m = std::max(prop_size_m, run.quarter == quarter ? run.size_m : 0);
    }
    const glm::vec3 corner = tile_corner + glm::vec3{quarter % 2, 0, quarter / 2} * half_m;
    const HeightRange heights = summary.quarter_heights[quarter];
    return {glm::vec3{corner.x, std::max(heights.lowest_m, sea_level_m), corner.z} - prop_size_m,
            glm::vec3{corner.x + half_m, std::max(heights.highest_m, sea_level_m), corner.z + half_m} + prop_size_m};
}

}  // namespace

void find_visible_tiles(std::span<const DrawnTile> tiles, const TileStore& store, float sea_level_m,
                        const Camera& camera, const Frustum& frustum, std::vector<VisibleTile>& visible) {
    visible.clear();
    for (const DrawnTile& tile : tiles) {
        const glm::vec3 corner = camera.to_camera_space(store.grid().corner_of(tile.key), 0);
        const float half_m = static_cast<float>(store.grid().tile_size_m(tile.key.level)) / 2;
        VisibleTile entry{.tile = {tile.key, tile.slot, 0}, .distance_m = std::numeric_limits<float>::max()};
        for (int quarter = 0; quarter < 4; ++quarter) {
            if ((tile.quarters >> quarter & 1U) == 0) {
                continue;
            }
            Box3 box = quarter_bounds(corner, half_m, store.summary(tile.slot), quarter, sea_level_m);
            const float distance_m = glm::distance(camera.eye(), glm::clamp(camera.eye(), box.min, box.max));
            box.min.y = sea_level_m;  // Skirts reach down to it.
            if (frustum.touches(box)) {
                entry.tile.quarters |= static_cast<std::uint8_t>(1U << quarter);
                entry.quarter_distance_m[quarter] = distance_m;
                entry.distance_m = std::min(entry.distance_m, distance_m);
            }
        }
        if (entry.tile.quarters != 0) {
            visible.push_back(entry);
        }
    }
    std::ranges::sort(visible, {}, [](const VisibleTile& v) { return std::pair{v.distance_m, v.tile.key}; });
}

}  // namespace hail
