#pragma once

#include "hail/cook/model_import.hpp"

namespace hail {

/// Reads one model with Assimp, in this process. Only import_model() should call it.
[[nodiscard]] Result<ImportedModel> read_with_assimp(const std::filesystem::path& file);

}  // namespace hail
