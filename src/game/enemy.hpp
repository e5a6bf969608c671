#pragma once

#include "hail/core/fixed.hpp"
#include "hail/core/trigonometry.hpp"
#include "hail/game/craft.hpp"

#include <cstdint>

namespace hail {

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
    std::uint32_t quirk = 0;      ///< Random bits that choose its pattern, timing and direction.
};

enum class EncounterPhase : std::uint8_t { asleep, awake, beaten };

struct EncounterState {
    static constexpr std::int32_t wake_distance_q16 = metres(170);
    static constexpr std::int32_t sleep_distance_q16 = metres(280);

    EncounterPhase phase = EncounterPhase::asleep;
    std::uint64_t destroyed_members = 0;  ///< A bit for each. They stay destroyed while the rest sleep.
};

}  // namespace hail
