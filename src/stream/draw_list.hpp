#pragma once

#include "hail/core/tile_grid.hpp"
#include "hail/stream/tile_sink.hpp"
#include "hail/stream/tile_state.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace hail {

/// The finest ground that the resident tiles can show.
/// Invariant: no ground is drawn twice, and unless has_hole(), all of it is drawn once.
class DrawList {
public:
    struct Residence {
        TileState state = TileState::absent;
        std::uint32_t slot = 0;
    };
    using Lookup = std::function<Residence(TileKey)>;

    /// Walks down from the root and stops at absent tiles, so the size of the world does not matter.
    void rebuild(const TileGrid& grid, const Lookup& lookup);

    [[nodiscard]] std::span<const DrawnTile> tiles() const { return tiles_; }
    [[nodiscard]] bool has_hole() const { return has_hole_; }
    [[nodiscard]] bool draws(TileKey key) const;

private:
    bool cover(const TileGrid& grid, const Lookup& lookup, TileKey key);

    std::vector<DrawnTile> tiles_;
    bool has_hole_ = true;
};

}  // namespace hail
