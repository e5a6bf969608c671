#include "hail/stream/draw_list.hpp"

#include <algorithm>

namespace hail {

void DrawList::rebuild(const TileGrid& grid, const Lookup& lookup) {
    tiles_.clear();
    has_hole_ = !cover(grid, lookup, grid.root());
}

bool DrawList::draws(TileKey key) const { return std::ranges::find(tiles_, key, &DrawnTile::key) != tiles_.end(); }

/// Draws all the ground under a tile and returns true, or draws none of it and leaves it to the parent.
bool DrawList::cover(const TileGrid& grid, const Lookup& lookup, TileKey key) {
    const Residence tile = lookup(key);
    if (tile.state == TileState::absent) {
        return false;
    }
    const std::size_t size_before = tiles_.size();
    std::uint8_t bare_quarters = 0;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const TileKey child = key.child(quarter);
        if (key.level == 0 || (grid.contains(child) && !cover(grid, lookup, child))) {
            bare_quarters |= static_cast<std::uint8_t>(1 << quarter);
        }
    }
    if (bare_quarters == 0) {
        return true;  // Even if this tile is late or broken: its children need no help.
    }
    if (tile.state == TileState::resident) {
        tiles_.push_back({key, tile.slot, bare_quarters});
        return true;
    }
    tiles_.resize(size_before);  // The parent can only draw this quarter whole, which would overlap the children.
    return false;
}

}  // namespace hail
