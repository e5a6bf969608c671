#include "hail/render/world_tile_source.hpp"

#include <algorithm>

namespace hail {

WorldTileSource::WorldTileSource(const World& world)
    : world_{.folder = world.folder, .index = world.index, .models = world.models}, layout_{world.index.tile_shape} {}

Result<void> WorldTileSource::read(TileKey key, TilePayload& payload) {
    auto file = world_.load_tile(key);
    if (!file) {
        return fail(file);
    }
    Tile& tile = file->tile;
    TileSummary summary{.quarter_heights = measure_quarters(tile)};
    const std::vector<TerrainVertex> vertices = make_vertices(tile);
    const std::vector<PropInstance> props = make_props(tile, summary.prop_runs);

    payload.bulk.clear();
    for (const auto part : {std::as_bytes(std::span{vertices}), std::as_bytes(std::span{tile.texture}),
                            std::as_bytes(std::span{props})}) {
        payload.bulk.insert(payload.bulk.end(), part.begin(), part.end());
    }
    ByteWriter header;
    summary_fields(header, summary);
    payload.header = header.take();
    payload.disk_bytes = file->file_bytes;
    return {};
}

std::vector<TerrainVertex> WorldTileSource::make_vertices(const Tile& tile) const {
    const std::uint32_t cells = layout_.shape().cells;
    std::vector<TerrainVertex> vertices(layout_.vertex_count());
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const std::uint32_t index = layout_.surface_vertex(column, row);
            const TerrainPoint& point = tile.points[index];
            vertices[index] = {.height_m = point.height_m,
                               .normal_xz = {point.normal_x, point.normal_z},
                               .column = static_cast<std::uint8_t>(column),
                               .row = static_cast<std::uint8_t>(row)};
            if (row % (cells / 2) == 0 || column % (cells / 2) == 0) {
                TerrainVertex& skirt = vertices[layout_.skirt_vertex(column, row)];
                skirt = vertices[index];
                skirt.is_skirt = 1;
            }
        }
    }
    return vertices;
}

std::array<HeightRange, 4> WorldTileSource::measure_quarters(const Tile& tile) const {
    const std::uint32_t half = layout_.shape().cells / 2;
    std::array<HeightRange, 4> ranges{};
    for (std::uint32_t quarter = 0; quarter < ranges.size(); ++quarter) {
        HeightRange range{max_height_m, -max_height_m};
        for (std::uint32_t row = 0; row <= half; ++row) {
            const std::uint32_t first = layout_.surface_vertex(quarter % 2 * half, quarter / 2 * half + row);
            for (const TerrainPoint& point : std::span{tile.points}.subspan(first, half + 1)) {
                range = {std::min(range.lowest_m, point.height_m), std::max(range.highest_m, point.height_m)};
            }
        }
        ranges[quarter] = range;
    }
    return ranges;
}

std::vector<PropInstance> WorldTileSource::make_props(Tile& tile, std::vector<PropRun>& runs) const {
    const Vec2q corner = world_.index.grid.corner_of(tile.key);
    const float half_m = static_cast<float>(world_.index.grid.tile_size_m(tile.key.level)) / 2;
    const auto run_of = [&](const Prop& prop) {
        const int east = offset_m(prop.position.x, corner.x) >= half_m ? 1 : 0;
        const int south = offset_m(prop.position.z, corner.z) >= half_m ? 2 : 0;
        return std::pair{prop.model, static_cast<std::uint16_t>(east + south)};
    };
    std::ranges::stable_sort(tile.props, {}, run_of);

    std::vector<PropInstance> instances;
    instances.reserve(tile.props.size());
    for (const Prop& prop : tile.props) {
        const auto [model, quarter] = run_of(prop);
        if (runs.empty() || runs.back().model != model || runs.back().quarter != quarter) {
            runs.push_back({.model = model, .quarter = quarter, .first = static_cast<std::uint16_t>(instances.size())});
        }
        ++runs.back().count;
        runs.back().size_m = std::max(runs.back().size_m, world_.models.models[model].reach_m() * prop.scale);
        instances.push_back({.position = prop.position,
                             .height_m = prop.height_m,
                             .scale = prop.scale,
                             .yaw = static_cast<std::uint16_t>(prop.yaw << 8U),
                             .shade = prop.shade == Prop::firm ? Prop{}.shade : prop.shade,
                             .is_scattered = static_cast<std::uint8_t>(prop.shade != Prop::firm)});
    }
    return instances;
}

}  // namespace hail
