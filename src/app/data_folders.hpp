#pragma once

#include <filesystem>

// The game reads its assets and shaders where they are edited: in the source tree that it was built from.

namespace hail {

[[nodiscard]] inline std::filesystem::path assets_folder() {
    return std::filesystem::path{HAIL_DATA_FOLDER} / "assets";
}
[[nodiscard]] inline std::filesystem::path shader_folder() {
    return std::filesystem::path{HAIL_DATA_FOLDER} / "shaders";
}

}  // namespace hail
