#pragma once

#include "hail/cook/prop_scatter.hpp"
#include "hail/cook/sites.hpp"
#include "hail/world/hover_field.hpp"
#include "hail/world/world_index.hpp"

namespace hail {

/// Stands the landmarks on the ground, finds their solid feet and draws up each encounter's enemies.
[[nodiscard]] WorldIndex lay_out_index(const Recipe& recipe, const Sites& sites, const Landscape& landscape,
                                       const ModelPack& models, const HoverField& hover);

/// The ground to keep open round the start, the encounters and the solids.
[[nodiscard]] std::vector<Clearing> clearings_of(const Sites& sites, const WorldIndex& index);

}  // namespace hail
