#include "hail/render/terrain_pass.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr std::array terrain_attributes{
    Attribute{1, GL_FLOAT, offsetof(TerrainVertex, height_m)},
    Attribute{2, GL_SHORT, offsetof(TerrainVertex, normal_xz), ReadAs::normalised},
    Attribute{4, GL_UNSIGNED_BYTE, offsetof(TerrainVertex, column), ReadAs::integer},
};
constexpr std::array tile_attributes{Attribute{4, GL_INT, 0, ReadAs::integer}};

}  // namespace

TerrainPass::TerrainPass(GpuLedger& ledger, const TileStore& store)
    : store_{&store},
      indices_{store.layout()},
      index_buffer_{make_buffer(ledger, "tile indices", std::as_bytes(std::span{indices_.indices}))},
      array_{make_vertex_array("terrain", terrain_attributes, tile_attributes)} {
    BufferSlice{store.vertices().id()}.attach(array_, vertex_binding, sizeof(TerrainVertex));
    glVertexArrayElementBuffer(array_.id(), index_buffer_.id());
}

void TerrainPass::draw(PassContext& context, Program program, std::span<const VisibleTile> tiles) {
    const DebugGroup group{"terrain"};
    instances_.clear();
    quarters_.clear();
    commands_.clear();
    for (const VisibleTile& visible : tiles) {
        const DrawnTile& tile = visible.tile;
        add_surface(visible, static_cast<std::uint32_t>(instances_.size()));
        instances_.emplace_back(tile.key.level, tile.key.x, tile.key.y, tile.slot);
    }
    // Skirts come last: nearly all of each is underground, and fails the depth test unshaded.
    std::ranges::sort(quarters_);
    for (std::uint32_t instance = 0; instance < tiles.size(); ++instance) {
        add_skirts(tiles[instance], instance);
    }

    context.programs.use(program);
    context.ring.push(instances_).attach(array_, instance_binding, sizeof(glm::ivec4));
    glBindVertexArray(array_.id());
    bind_texture(Unit::terrain, store_->textures());
    context.multi_draw(commands_, GL_UNSIGNED_SHORT);
}

void TerrainPass::add_surface(const VisibleTile& visible, std::uint32_t instance) {
    for (int quarter = 0; quarter < 4; ++quarter) {
        if (visible.shows(quarter)) {
            add(ranges_for(visible.tile.key).surface[quarter], visible.tile, instance);
            quarters_.push_back(visible.tile.key.child(quarter));
        }
    }
}

void TerrainPass::add_skirts(const VisibleTile& visible, std::uint32_t instance) {
    for (int quarter = 0; quarter < 4; ++quarter) {
        const TileKey key = visible.tile.key.child(quarter);
        for (std::size_t side = 0; side < side_steps.size() && visible.shows(quarter); ++side) {
            // Neighbours of one level share their edge exactly. Only any other kind can leave a crack.
            const TileKey beyond{key.level, key.x + side_steps[side][0], key.y + side_steps[side][1]};
            if (!std::ranges::binary_search(quarters_, beyond)) {
                add(ranges_for(visible.tile.key).skirt[quarter][side], visible.tile, instance);
            }
        }
    }
}

void TerrainPass::add(IndexRange range, const DrawnTile& tile, std::uint32_t instance) {
    if (!commands_.empty() && commands_.back().base_instance == instance &&
        commands_.back().first_index + commands_.back().index_count == range.first) {
        commands_.back().index_count += range.count;
        return;
    }
    commands_.push_back({.index_count = range.count,
                         .first_index = range.first,
                         .base_vertex = tile.slot * store_->layout().vertex_count(),
                         .base_instance = instance});
}

const TerrainRanges& TerrainPass::ranges_for(TileKey key) const {
    return half_far_terrain_ && key.level > 0 ? indices_.half : indices_.full;
}

}  // namespace hail
