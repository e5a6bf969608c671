#pragma once

#include "hail/cook/model_import.hpp"

#include <assimp/scene.h>

namespace hail {

/// What the game keeps of a material.
struct Material {
    aiColor4D colour{1, 1, 1, 1};  ///< Linear.
    float emission = 0;            ///< It shines with its colour times this.
    std::uint16_t texture = no_texture;
    unsigned uv_channel = 0;
};

/// One for each of the scene's materials. Their textures, and a warning for each that is missing, go into `model`.
[[nodiscard]] std::vector<Material> read_materials(const aiScene& scene, const std::filesystem::path& file,
                                                   ModelSources& sources, ImportedModel& model);

}  // namespace hail
