#pragma once

#include "hail/render/pass_context.hpp"
#include "hail/render/terrain_indices.hpp"
#include "hail/render/tile_store.hpp"
#include "hail/render/visible_tiles.hpp"

#include <glm/vec4.hpp>

#include <span>
#include <vector>

namespace hail {

/// Draws the ground and its water, however many tiles there are, in one call.
class TerrainPass {
public:
    /// The store must outlive it.
    TerrainPass(GpuLedger& ledger, const TileStore& store);

    void set_half_far_terrain(bool half) { half_far_terrain_ = half; }
    void draw(PassContext& context, Program program, std::span<const VisibleTile> tiles);

private:
    void add_surface(const VisibleTile& visible, std::uint32_t instance);
    void add_skirts(const VisibleTile& visible, std::uint32_t instance);
    void add(IndexRange range, const DrawnTile& tile, std::uint32_t instance);
    [[nodiscard]] const TerrainRanges& ranges_for(TileKey key) const;

    const TileStore* store_;
    TerrainIndices indices_;
    GlObject index_buffer_;
    GlObject array_;
    bool half_far_terrain_ = false;

    // Kept between frames for their memory.
    std::vector<glm::ivec4> instances_;  // Level, x, y and slot.
    std::vector<TileKey> quarters_;      // Each drawn quarter as the child that it stands in for. Sorted.
    std::vector<DrawCommand> commands_;
};

}  // namespace hail
