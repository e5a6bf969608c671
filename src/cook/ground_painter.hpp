#pragma once

#include "hail/cook/image.hpp"
#include "hail/cook/mesh_patch.hpp"
#include "hail/cook/survey.hpp"

#include <glm/vec3.hpp>

#include <vector>

namespace hail {

/// Paints the albedo of tiles. Light, fog and water are the shader's. Threads: any may call paint().
class GroundPainter {
public:
    /// `detail` is a grey image that tiles, in which the middle grey changes nothing.
    GroundPainter(const Recipe& recipe, const Landscape& landscape, const Survey& survey, const Image& detail);

    /// `patch` is the tile's mesh with one more point on every side. Neighbours get the same texels along their edge.
    [[nodiscard]] Image paint(TileKey key, const MeshPatch& patch) const;

private:
    struct Paint;

    [[nodiscard]] Paint paint_at(const MeshPatch& patch, int column, int row) const;
    [[nodiscard]] glm::vec3 soil_colour(const Ground& ground, glm::vec2 at_m) const;

    const Landscape& landscape_;
    const Survey& survey_;
    TileShape shape_;
    Noise noise_;
    std::vector<Raster<float>> detail_;  // Brightness offsets, halved in size for each level.
    std::vector<float> strata_;          // Brightness offsets by height.
};

}  // namespace hail
