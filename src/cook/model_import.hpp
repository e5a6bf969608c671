#pragma once

#include "hail/core/error.hpp"
#include "hail/world/model_pack.hpp"

#include <filesystem>
#include <vector>

namespace hail {

inline constexpr std::size_t max_model_bytes = 128U << 20U;
inline constexpr std::size_t max_model_triangles = 200'000;

struct ImportedModels {
    ModelPack pack;
    std::vector<Error> warnings;

    /// Imports a file as one more model, named after it: in metres, y up, with its nodes' transforms applied. Some
    /// broken files abort or hang Assimp, so it runs in a child process. Threads: call it while there are no others.
    [[nodiscard]] Result<void> add(const std::filesystem::path& file);
};

}  // namespace hail
