#pragma once

#include "hail/core/trigonometry.hpp"
#include "hail/pool/bullet.hpp"

#include <cstddef>
#include <cstdint>

namespace hail {

struct GameState;
struct Rules;

/// A player's shot that turns towards the nearest enemy.
struct HomingShot {
    static constexpr std::size_t limit = 4096;  ///< Any more fly straight.

    BulletHandle bullet;
    std::int32_t turn_per_tick = 0;
};

/// Reloads, and fires if the trigger is down, as the player's effects have it.
void fire_gun(GameState& state, const Rules& rules, std::uint8_t index, bool trigger);

[[nodiscard]] Bullet player_shot(std::uint8_t player, Vec2q position, Angle bearing);

void steer_homing_shots(GameState& state);

}  // namespace hail
