#pragma once

#include "hail/core/error.hpp"

#include <cstddef>
#include <span>
#include <string>

namespace hail {

/// Refuses a glTF or GLB file that needs an extension which Assimp would ignore or misread. Any other file passes.
[[nodiscard]] Result<void> check_gltf_extensions(const std::string& subject, std::span<const std::byte> file);

}  // namespace hail
