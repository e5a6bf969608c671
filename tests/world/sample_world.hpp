#pragma once

#include "hail/world/world.hpp"

namespace hail::test {

// A world of two sectors in which no field has its default value.
// tests/fixtures/world_v1 holds these very values, as version 1 of the format wrote them. Never write it again: a new
// version gets a folder of its own.

[[nodiscard]] World sample_world(const std::filesystem::path& folder);
[[nodiscard]] Tile sample_tile(TileKey key);

/// Writes the world, and the three sample tiles, into its folder.
[[nodiscard]] Result<void> write_world(const World& world);

}  // namespace hail::test
