#pragma once

#include "hail/cook/ground_painter.hpp"
#include "hail/cook/prop_scatter.hpp"
#include "hail/world/hover_field.hpp"
#include "hail/world/tile.hpp"

namespace hail {

/// Makes any tile from the world's description alone, so tiles cook in any order and none is kept in memory.
/// Threads: any may call bake().
struct TileBaker {
    const Recipe& recipe;
    const Landscape& landscape;
    const HoverField& hover;
    const GroundPainter& painter;
    const PropScatter& scatter;

    [[nodiscard]] Tile bake(TileKey key) const;
};

}  // namespace hail
