#pragma once

#include "hail/core/fixed.hpp"
#include "hail/core/handle.hpp"
#include "hail/core/trigonometry.hpp"
#include "hail/game/craft.hpp"

#include <cstdint>

namespace hail {

struct GameState;
class Volley;

struct Enemy {
    static constexpr std::int32_t fire_range_q16 = metres(150);

    Vec2q previous_position;  ///< At the tick before.
    Vec2q position;
    Vec2q velocity;
    Angle heading = 0;  ///< Of its travel; north if it never moves.
    Angle aim = 0;      ///< It turns towards the nearest player.
    std::int32_t health = 1;
    std::uint32_t ticks_awake = 0;
    std::uint32_t ticks_since_hit = long_ago_ticks;
    /// How long a player has been in range, or 0 if none is. It winds up until this passes the prefab's wind_up_ticks,
    /// and then fires.
    std::uint32_t ticks_engaged = 0;
    std::uint32_t encounter = 0;  ///< Index into the rules' encounters.
    std::uint32_t member = 0;     ///< Index into that encounter's members.
    std::uint32_t quirk = 0;      ///< Random bits that choose its timing and direction.
};

enum class EncounterPhase : std::uint8_t { asleep, awake, beaten };

struct EncounterState {
    static constexpr std::int32_t wake_distance_q16 = metres(170);
    static constexpr std::int32_t sleep_distance_q16 = metres(280);

    EncounterPhase phase = EncounterPhase::asleep;
    std::uint64_t destroyed_members = 0;  ///< A bit for each. They stay destroyed while the rest sleep.
};

/// Wakes the encounters that a player has come near, and puts to sleep those that all have left.
void wake_encounters(GameState& state, const Rules& rules);

/// Turns, moves and winds up every enemy.
void move_enemies(GameState& state, const Rules& rules);

void fire_enemies(const GameState& state, const Rules& rules, Volley& volley);

/// One shot's damage, and the score for it. A stale handle does nothing. Returns whether the enemy was there.
bool damage_enemy(GameState& state, const Rules& rules, Handle<Enemy> handle, std::uint8_t player, Vec2q where);

}  // namespace hail
