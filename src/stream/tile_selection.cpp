#include "hail/stream/tile_selection.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr std::int32_t top_level_side = 4;

TileRange grown(TileRange r, std::int32_t tiles) {
    return {r.west - tiles, r.north - tiles, r.east + tiles, r.south + tiles};
}

TileRange hull(TileRange a, TileRange b) {
    return {std::min(a.west, b.west), std::min(a.north, b.north), std::max(a.east, b.east), std::max(a.south, b.south)};
}

TileRange overlap(TileRange a, TileRange b) {
    return {std::max(a.west, b.west), std::max(a.north, b.north), std::min(a.east, b.east), std::min(a.south, b.south)};
}

bool is_empty(TileRange r) { return r.west > r.east || r.north > r.south; }

TileRange ancestors(TileRange r, std::int32_t levels_up) {
    return {r.west >> levels_up, r.north >> levels_up, r.east >> levels_up, r.south >> levels_up};
}

TileRange sectors_under(TileKey key) {
    const std::int32_t side = 1 << key.level;
    return {key.x * side, key.y * side, (key.x + 1) * side - 1, (key.y + 1) * side - 1};
}

/// 0 if the ranges overlap, 1 if they touch at a side or corner, and so on.
std::int32_t rings_between(TileRange a, TileRange b) {
    return std::max({0, a.west - b.east, b.west - a.east, a.north - b.south, b.north - a.south});
}

TileRange sectors_within(const TileGrid& grid, Vec2q position, std::int32_t distance_m) {
    const Vec2q reach{distance_m * one_q16, distance_m * one_q16};
    const TileKey north_west = grid.key_of(grid.sector_at(position - reach));
    const TileKey south_east = grid.key_of(grid.sector_at(position + reach));
    return {north_west.x, north_west.y, south_east.x, south_east.y};
}

std::vector<TileKey> tiles_round(const TileGrid& grid, TileRange focus, std::int32_t load_distance) {
    std::vector<TileKey> tiles;
    TileRange reach = grown(focus, load_distance);
    for (std::int32_t level = 0; level < grid.levels(); ++level) {
        const TileRange whole{0, 0, grid.columns_at(level) - 1, grid.rows_at(level) - 1};
        const TileRange range = is_top_level(grid, level) ? whole : overlap(whole, reach);
        for (std::int32_t y = range.north; y <= range.south; ++y) {
            for (std::int32_t x = range.west; x <= range.east; ++x) {
                tiles.push_back({level, x, y});
            }
        }
        reach = grown(ancestors(reach, 1), 1);
    }
    return tiles;
}

/// Sorts the top levels first, and the rest by `distance`. A parent is never farther than its child and wins a tie,
/// so any start of the list holds the ancestors of all that it holds.
void sort_nearest_first(std::vector<TileKey>& tiles, const TileGrid& grid, const auto& distance) {
    struct Ranked {
        std::int32_t rank = 0;
        TileKey key;
    };
    const std::int32_t levels = grid.levels();
    std::vector<Ranked> ranked;
    ranked.reserve(tiles.size());
    for (const TileKey key : tiles) {
        ranked.push_back({(is_top_level(grid, key.level) ? 0 : distance(key)) * levels - key.level, key});
    }
    std::ranges::stable_sort(ranked, {}, &Ranked::rank);
    std::ranges::transform(ranked, tiles.begin(), &Ranked::key);
}

}  // namespace

TileRange next_focus(const TileGrid& grid, TileRange previous, Vec2q player, std::int32_t margin_m) {
    const TileRange own = sectors_within(grid, player, 0);
    const TileRange lingering = overlap(previous, sectors_within(grid, player, margin_m));
    return is_empty(lingering) ? own : hull(own, lingering);
}

bool is_top_level(const TileGrid& grid, std::int32_t level) {
    const std::int32_t side = std::max(grid.columns_at(level), grid.rows_at(level));
    return side <= (level == 0 ? 1 : top_level_side);
}

std::uint32_t fewest_slots(const TileGrid& grid) {
    std::int32_t slots = 0;
    for (std::int32_t level = 0; level < grid.levels(); ++level) {
        const std::int32_t side = is_top_level(grid, level) ? top_level_side : 2;
        slots += std::min(grid.columns_at(level), side) * std::min(grid.rows_at(level), side);
    }
    return static_cast<std::uint32_t>(slots);
}

TileSelection select_tiles(const TileGrid& grid, TileRange focus, std::int32_t load_distance, std::size_t slots) {
    const auto in_sectors = [&](TileKey key) { return rings_between(focus, sectors_under(key)); };
    const auto in_own_tiles = [&](TileKey key) {
        return rings_between(ancestors(focus, key.level), {key.x, key.y, key.x, key.y});
    };

    TileSelection selection{.tiles = tiles_round(grid, focus, load_distance)};
    if (selection.tiles.size() > slots) {
        selection.left_out = selection.tiles.size() - slots;
        sort_nearest_first(selection.tiles, grid, in_sectors);
        selection.tiles.resize(slots);
    }
    // Distance over size is how coarse a tile's stand-in looks from here, which is how badly the tile is needed.
    sort_nearest_first(selection.tiles, grid, in_own_tiles);
    return selection;
}

}  // namespace hail
