#pragma once

#include "hail/render/detail_map.hpp"
#include "hail/render/pass_context.hpp"
#include "hail/render/scene.hpp"
#include "hail/render/terrain_indices.hpp"
#include "hail/render/tile_store.hpp"
#include "hail/render/visible_quarters.hpp"

#include <span>
#include <vector>

namespace hail {

/// Draws the ground in two calls, however many tiles there are. The first has the *plain* quarters, which are dry and
/// wholly themselves and fill most of the screen. The second has the rest, with a shader that also does water and
/// blends.
class TerrainPass {
public:
    /// The store and the map must outlive it.
    TerrainPass(GpuLedger& ledger, const TileStore& store, const DetailMap& detail, float sea_level_m);

    void set_half_terrain(bool half) { ranges_ = half ? indices_.half : indices_.full; }
    void draw(PassContext& context, std::span<const VisibleQuarter> quarters, const GroundTinter& tinter);
    void draw_shadows(PassContext& context, std::span<const VisibleQuarter> quarters);

private:
    struct Instance {
        TileKey key;
        std::uint32_t slot = 0;
        std::int32_t parent_slot = -1;  // Negative if there is none.
        GroundTint tint;
    };

    void bind(PassContext& context, std::span<const VisibleQuarter> quarters, const GroundTinter& tinter);
    void add_skirts(std::span<const VisibleQuarter> quarters);
    void add(IndexRange range, const VisibleQuarter& visible, std::size_t instance);
    void submit(PassContext& context, Program program);
    [[nodiscard]] bool is_plain(const VisibleQuarter& visible) const;

    const TileStore* store_;
    const DetailMap* detail_;
    float sea_level_m_;
    TerrainIndices indices_;
    GlObject index_buffer_;
    GlObject array_;
    TerrainRanges ranges_ = indices_.full;

    // Kept between frames for their memory.
    std::vector<Instance> instances_;
    std::vector<std::size_t> blended_;  // Which of the instances.
    std::vector<TileKey> keys_;         // Of the visible quarters, sorted.
    std::vector<DrawCommand> commands_;
};

}  // namespace hail
