#pragma once

#include "hail/core/bullet_instance.hpp"
#include "hail/core/trigonometry.hpp"

#include <cstdint>
#include <span>

namespace hail {

class Volley;

/// One layer of an enemy's fire, in one shape and colour. Each cycle it fires a burst of shots, and each shot is a fan
/// or ring of bullets.
struct Emitter {
    BulletLook look;
    std::int32_t muzzle_q16 = 0;  ///< How far from the enemy's centre the bullets start.
    std::int32_t speed_q16 = 0;
    std::uint16_t lifetime_ticks = 1;

    std::uint32_t cycle_ticks = 60;
    std::uint32_t delay_ticks = 0;  ///< Before the first cycle.
    std::uint32_t shots = 1;        ///< In each cycle.
    std::uint32_t shot_ticks = 1;   ///< From one shot to the next.

    std::int32_t bullets = 1;        ///< In each shot.
    std::int32_t arc = full_turn;    ///< That they share evenly.
    bool aimed = false;              ///< Centred on the player, rather than on north.
    std::int32_t spin_per_tick = 0;  ///< Turns later shots, into a spiral.

    std::int32_t petals = 0;           ///< If not 0, a ring bulges that many times.
    std::int32_t petal_depth_q16 = 0;  ///< By how much of their speed the bullets between petals lag.
    std::int32_t gap = 0;              ///< An arc left open in each petal, to fly through.
};

/// Fires what the pattern holds for that tick, counted from the end of the wind-up.
void fire_pattern(std::span<const Emitter> pattern, std::uint32_t tick, Vec2q position, Angle aim, Volley& volley);

}  // namespace hail
