#pragma once

#include "hail/core/error.hpp"
#include "hail/core/fixed.hpp"
#include "hail/pool/circle_grid.hpp"
#include "hail/pool/object_provider.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace hail {

struct WorldIndex;
struct Emitter;

enum class Movement : std::uint8_t { stationary, circle_and_dart };

/// A kind of enemy.
struct EnemyPrefab {
    std::string_view name;  ///< As worlds call it: "turret", "drone" or "warden".
    std::int32_t radius_q16 = 0;
    std::int32_t max_health = 1;  ///< In shots.
    std::uint32_t score = 0;
    std::uint32_t wind_up_ticks = 0;  ///< Its warning, between finding a player in range and firing.
    Movement movement = Movement::stationary;
    std::span<const std::span<const Emitter>> patterns;  ///< Each enemy keeps to one of these.
};

struct EncounterPlan {
    struct Member {
        PrefabId prefab = 0;
        Vec2q position;
    };

    Vec2q centre;
    std::vector<Member> members;
};

/// All that a tick reads and never changes.
struct Rules {
    Box2q bounds;
    Vec2q start;
    std::span<const EnemyPrefab> prefabs;  ///< By PrefabId.
    std::vector<EncounterPlan> encounters;
    std::vector<Circle> solids;  ///< Grown by the craft's radius, so that its centre stays outside them.
    CircleGrid solid_grid;
};

/// Fails if an encounter names a prefab that the game does not have.
[[nodiscard]] Result<Rules> load_rules(const WorldIndex& world);

}  // namespace hail
