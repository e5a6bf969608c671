#pragma once

#include "hail/core/tile_grid.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

// Which tiles should be resident. These are pure functions: nothing here knows what is loaded.

namespace hail {

/// A rectangle of one level's tiles, edges included, counted as TileKey counts. It may reach outside the grid.
struct TileRange {
    std::int32_t west = 0;
    std::int32_t north = 0;
    std::int32_t east = 0;
    std::int32_t south = 0;

    friend constexpr bool operator==(TileRange, TileRange) = default;
};

/// The sectors that detail gathers round: the player's own, and those of the `previous` focus that still lie within
/// the margin. To weave along a border widens the focus once and then leaves it alone, so nothing loads twice.
[[nodiscard]] TileRange next_focus(const TileGrid& grid, TileRange previous, Vec2q player, std::int32_t margin_m);

/// True for the root, and for each coarse level of at most 4x4 tiles. They are wanted wherever the player is.
[[nodiscard]] bool is_top_level(const TileGrid& grid, std::int32_t level);

/// Room for the top levels, and for full detail on all sides of a corner that the player is on.
[[nodiscard]] std::uint32_t fewest_slots(const TileGrid& grid);

struct TileSelection {
    /// The most urgent first: ring by ring outwards, each level counting rings in its own tiles, and coarse before
    /// fine within a ring. So every tile comes after its parent.
    std::vector<TileKey> tiles;
    std::size_t left_out = 0;  ///< How many more were wanted than there are slots.
};

/// The sectors within `load_distance` of the focus; at each coarser level, the parents of the level below and one
/// tile more all round; and the top levels. If they outnumber the slots, the farthest are left out.
[[nodiscard]] TileSelection select_tiles(const TileGrid& grid, TileRange focus, std::int32_t load_distance,
                                         std::size_t slots);

}  // namespace hail
