#include "hail/game/pattern.hpp"

#include "hail/game/volley.hpp"

#include <cstdlib>

namespace hail {
namespace {

void fire_shot(const Emitter& emitter, std::uint32_t cycle, Vec2q position, Angle facing, Volley& volley) {
    // The gap changes sides from one ring to the next, so that no single line is safe.
    const Angle gap_centre = cycle % 2 == 0 ? degrees(130) : degrees(230);
    for (std::int32_t i = 0; i < emitter.bullets; ++i) {
        const std::int32_t turn = emitter.arc * (2 * i + 1 - emitter.bullets) / (2 * emitter.bullets);
        const auto in_petal = static_cast<Angle>(turn * emitter.petals);
        if (2 * std::abs(turn_between(gap_centre, in_petal)) < emitter.gap * emitter.petals) {
            continue;
        }
        const std::int32_t lag_q16 = multiply_q16(emitter.petal_depth_q16, one_q16 - sin_q16(in_petal / 2));
        const Vec2q outward = from_bearing(static_cast<Angle>(facing + turn), one_q16 - lag_q16);
        volley.add({.position = position + scale_q16(outward, emitter.muzzle_q16),
                    .velocity = scale_q16(outward, emitter.speed_q16),
                    .remaining_ticks = emitter.lifetime_ticks,
                    .look = emitter.look,
                    .team = Team::enemy,
                    .owner = fired_by_enemy});
    }
}

}  // namespace

void fire_pattern(std::span<const Emitter> pattern, std::uint32_t tick, Vec2q position, Angle aim, Volley& volley) {
    for (const Emitter& emitter : pattern) {
        if (tick < emitter.delay_ticks) {
            continue;
        }
        const std::uint32_t clock = tick - emitter.delay_ticks;
        const std::uint32_t in_cycle = clock % emitter.cycle_ticks;
        if (in_cycle % emitter.shot_ticks == 0 && in_cycle / emitter.shot_ticks < emitter.shots) {
            const auto facing =
                static_cast<Angle>((emitter.aimed ? aim : 0) + std::int64_t{emitter.spin_per_tick} * clock);
            fire_shot(emitter, clock / emitter.cycle_ticks, position, facing, volley);
        }
    }
}

}  // namespace hail
