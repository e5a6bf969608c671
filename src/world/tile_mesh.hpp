#pragma once

#include "hail/core/hash.hpp"
#include "hail/world/tile.hpp"

#include <span>

// How a tile's points join into triangles. The cooker and the renderer must agree, or props would float.

namespace hail {

/// True if the cell is split from its north-west corner to its south-east, false for the other diagonal.
/// The choice looks random, which hides the grid, but is the same in every tile, so they share one index buffer.
[[nodiscard]] constexpr bool splits_north_west(std::uint32_t column, std::uint32_t row) {
    return (mix(std::uint64_t{row} << 32U | column) & 1U) == 0;
}

/// The height of the drawn surface at (u, v), which run from 0 to 1 eastwards and southwards across the tile.
[[nodiscard]] float surface_height_m(std::span<const TerrainPoint> points, std::uint32_t cells, float u, float v);

}  // namespace hail
