#pragma once

#include "hail/game/rules.hpp"

#include <span>

namespace hail {

/// The game's enemies, by PrefabId.
[[nodiscard]] std::span<const EnemyPrefab> built_in_prefabs();

}  // namespace hail
