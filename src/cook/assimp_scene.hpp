#pragma once

#include "hail/cook/model_import.hpp"

namespace hail {

/// Reads one model with Assimp, in this process. Only ImportedModels::add() should call it.
[[nodiscard]] Result<ImportedModels> read_with_assimp(const std::filesystem::path& file);

}  // namespace hail
