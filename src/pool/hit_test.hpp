#pragma once

#include "hail/pool/bullet_row.hpp"
#include "hail/pool/circle_grid.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

namespace hail {

/// One bullet's move during one tick.
struct Sweep {
    Vec2q to;
    Vec2q velocity;
    std::int32_t radius_q16 = 0;
    bool first = false;  ///< On its first move, whatever it touches is new to it.
};

[[nodiscard]] constexpr Sweep sweep_of(const Flight& flight, const Life& life, std::uint16_t now) {
    const std::uint16_t age_ticks = life.age_at(now);
    return {flight.position_at(age_ticks), flight.velocity, life.look.radius_q16(), age_ticks == 1};
}

/// From one point to another, the short way round: positions wrap.
[[nodiscard]] constexpr Vec2q offset_between(Vec2q from, Vec2q to) {
    return {static_cast<std::int32_t>(std::int64_t{to.x} - from.x),
            static_cast<std::int32_t>(std::int64_t{to.z} - from.z)};
}

/// How far from its centre a target notices a bullet's edge.
[[nodiscard]] constexpr std::int32_t reach_q16(const Target& target) {
    return std::max(target.radius_q16, target.graze_radius_q16);
}

/// False if the two are clearly too far apart to have touched in this tick. It spares most bullets the exact test.
[[nodiscard]] inline bool is_close(const Sweep& sweep, const Target& target) {
    const Vec2q offset = offset_between(target.to, sweep.to);
    const Vec2q step = sweep.velocity - (target.to - target.from);
    const std::int64_t slack_q16 = reach_q16(target) + sweep.radius_q16 + std::abs(step.x) + std::abs(step.z);
    return std::max(std::abs(std::int64_t{offset.x}), std::abs(std::int64_t{offset.z})) <= slack_q16;
}

/// Follows both through the whole tick, so that nothing tunnels.
[[nodiscard]] std::optional<Touch> touch_between(const Sweep& sweep, const Target& target);

/// The players, as enemy bullets see them. Its job is to let those bullets sleep: one that is 300 m from every player
/// cannot touch any for more than a second, so nothing needs to look at it until then.
class PlayerWatch {
public:
    /// Short enough that the fastest bullet cannot wrap round and come up from behind.
    static constexpr std::int32_t max_sleep_ticks = 512;

    explicit PlayerWatch(std::int32_t speed_q16);

    /// Takes this tick's targets. False if one is new, has grown or went faster than promised, in which case
    /// no bullet's sleep is safe.
    [[nodiscard]] bool follow(std::span<const Target> players);

    [[nodiscard]] std::span<const Target> players() const { return players_; }

    /// The bullet cannot touch the player sooner than this many ticks from now, even if the player flies straight at
    /// it. At most `wanted_ticks`, and 0 or less if they are close.
    [[nodiscard]] std::int32_t safe_ticks(const Sweep& sweep, const Target& player, std::int32_t wanted_ticks) const {
        const Vec2q offset = offset_between(player.to, sweep.to);
        const std::int32_t reach = reach_q16(player) + sweep.radius_q16;
        const Gap x = gap_along(offset.x, sweep.velocity.x, reach);
        const Gap z = gap_along(offset.z, sweep.velocity.z, reach);
        // They touch only once both gaps have closed. For most bullets that is never, which takes no division.
        if (x.lasts(wanted_ticks) || z.lasts(wanted_ticks)) {
            return wanted_ticks;
        }
        return std::min(std::max(x.ticks(), z.ticks()), wanted_ticks);
    }

private:
    /// The space between a bullet and a player along one axis, and the most that it can shrink in a tick.
    struct Gap {
        std::int64_t width_q16 = 0;
        std::int64_t closing_q16 = 1;

        [[nodiscard]] bool lasts(std::int32_t count) const { return width_q16 > closing_q16 * count; }
        [[nodiscard]] std::int32_t ticks() const { return static_cast<std::int32_t>(width_q16 / closing_q16); }
    };

    [[nodiscard]] Gap gap_along(std::int64_t offset, std::int32_t velocity, std::int32_t reach) const {
        return {std::abs(offset) - reach, std::max(speed_q16_ + (offset < 0 ? velocity : -velocity), 1)};
    }

    std::vector<Target> players_;
    std::int32_t speed_q16_;
};

/// The enemies, as players' bullets see them.
class EnemyGrid {
public:
    struct Hit {
        std::uint32_t target = 0;
        Touch touch = Touch::hit;
    };

    EnemyGrid();

    /// The targets must last until the next build().
    void build(std::span<const Target> enemies);

    /// Of the enemies that the bullet touches, the one whose edge was nearest as it set out.
    [[nodiscard]] std::optional<Hit> first_hit(const Sweep& sweep) const;

private:
    std::span<const Target> enemies_;
    std::vector<Circle> paths_;  ///< Each holds all of an enemy's move.
    CircleGrid grid_;
};

}  // namespace hail
