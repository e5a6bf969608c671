#pragma once

#include "hail/core/error.hpp"
#include "hail/world/hover_field.hpp"
#include "hail/world/model_pack.hpp"
#include "hail/world/tile.hpp"
#include "hail/world/world_index.hpp"

#include <filesystem>

namespace hail {

/// Where the files of a cooked world lie.
struct WorldFolder {
    std::filesystem::path root;

    [[nodiscard]] std::filesystem::path index() const { return root / "world.index"; }
    [[nodiscard]] std::filesystem::path hover_field() const { return root / "hover.field"; }
    [[nodiscard]] std::filesystem::path models() const { return root / "models.pack"; }
    [[nodiscard]] std::filesystem::path tiles() const { return root / "tiles"; }
    [[nodiscard]] std::filesystem::path tile(const TileGrid& grid, TileKey key) const {
        return tiles() / (grid.name_of(key) + ".tile");
    }
};

/// An open world: everything but its tiles. Threads: it never changes, so any thread may use it.
struct World {
    WorldFolder folder;
    WorldIndex index;
    HoverField hover;
    ModelPack models;  ///< Props and landmarks. Actors' models belong to the game, not to a world.

    [[nodiscard]] Result<TileFile> load_tile(TileKey key) const;
};

[[nodiscard]] Result<World> open_world(const std::filesystem::path& folder);

}  // namespace hail
