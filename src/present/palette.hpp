#pragma once

#include <glm/vec3.hpp>

/// Linear light. Cyan belongs to the player alone.
namespace hail::palette {

inline constexpr glm::vec3 cyan{0.045F, 0.871F, 1.0F};
inline constexpr glm::vec3 amber{1.0F, 0.254F, 0.007F};
inline constexpr glm::vec3 red{1.0F, 0.042F, 0.023F};
inline constexpr glm::vec3 white{1.0F, 0.92F, 0.85F};

}  // namespace hail::palette
