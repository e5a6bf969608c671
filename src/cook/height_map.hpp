#pragma once

#include "hail/cook/raster.hpp"
#include "hail/cook/recipe.hpp"

namespace hail {

/// A recipe's height image, stretched over the ground.
struct HeightMap {
    Raster<std::uint16_t> units;
    Rectangle area;
    float metres_per_unit = 1;
    float zero_m = 0;  ///< The height of a unit of 0.
    float lowest_m = 0;
    float highest_m = 0;

    /// Passes through every pixel's value, with no crease between them.
    [[nodiscard]] float height_m(glm::vec2 at_m) const;
};

[[nodiscard]] Result<HeightMap> read_height_map(const HeightImage& image, glm::vec2 centre_m);

}  // namespace hail
