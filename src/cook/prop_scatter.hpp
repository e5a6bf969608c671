#pragma once

#include "hail/cook/survey.hpp"
#include "hail/world/model_pack.hpp"
#include "hail/world/tile.hpp"

#include <span>
#include <vector>

namespace hail {

/// Ground that is kept open, so that nothing hides a fight or grows through a landmark.
struct Clearing {
    Circle circle;
    float tallest_m = 0;  ///< Props up to this height may stay.
};

/// Stands props on tiles by the recipe's rules. Each sector has a fixed sequence of candidates for each rule, and a
/// coarser tile takes fewer from the front of the same sequences, so no prop moves when detail changes.
/// Threads: any may call props_on().
struct PropScatter {
    const Recipe& recipe;
    const Landscape& landscape;
    const Survey& survey;
    const ModelPack& models;
    std::vector<Clearing> clearings;

    [[nodiscard]] std::vector<Prop> props_on(TileKey key, std::span<const TerrainPoint> points) const;
};

}  // namespace hail
