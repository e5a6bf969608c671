#include "hail/match/autopilot.hpp"

#include "hail/game/steering.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>

namespace hail {
namespace {

constexpr std::int32_t bearings_tried = 16;
constexpr std::int32_t look_ahead_ticks = 16;
constexpr std::int32_t sight_m = 24;  // Further bullets cannot arrive within the look-ahead.
constexpr std::size_t max_bullets_seen = 1024;

PlayerInput moving(PlayerInput input, Angle bearing) {
    const Vec2q move = from_bearing(bearing, PlayerInput::full_move);
    input.move_x = static_cast<std::int8_t>(move.x);
    input.move_z = static_cast<std::int8_t>(move.z);
    return input;
}

Angle nth_bearing(Angle first, std::int32_t n) { return static_cast<Angle>(first + n * full_turn / bearings_tried); }

const ObjectProvider<Enemy>::Entry* nearest_enemy(const GameState& state, Vec2q position) {
    const auto distance = [&](const auto& entry) { return length_q16(entry.object.position - position); };
    const auto nearest = std::ranges::min_element(state.enemies, {}, distance);
    return nearest == state.enemies.end() ? nullptr : &*nearest;
}

std::optional<Vec2q> nearest_unbeaten_encounter(const GameState& state, const Rules& rules, Vec2q position) {
    std::optional<Vec2q> nearest;
    std::int64_t nearest_q16 = INT64_MAX;
    for (std::size_t index = 0; index < rules.encounters.size(); ++index) {
        const Vec2q offset = rules.encounters[index].centre - position;
        const std::int64_t blocks_q16 = std::int64_t{std::abs(offset.x)} + std::abs(offset.z);
        if (state.encounters[index].phase != EncounterPhase::beaten && blocks_q16 < nearest_q16) {
            nearest = rules.encounters[index].centre;
            nearest_q16 = blocks_q16;
        }
    }
    return nearest;
}

/// The bearing nearest to `wanted` with no solid just ahead. It favours the way it is already going, so that it keeps
/// to one side of an obstacle.
Angle open_bearing(const Craft& craft, Angle wanted, const Rules& rules) {
    const auto is_open = [&](Angle bearing) {
        const Vec2q step = from_bearing(bearing, metres(3));
        for (std::int32_t steps = 1; steps <= 10; ++steps) {
            if (const Vec2q probe = craft.position + step * steps; place_craft(probe, rules).position != probe) {
                return false;
            }
        }
        return true;
    };
    Angle best = wanted;
    std::int32_t least_turn = INT32_MAX;
    for (std::int32_t n = 0; n < bearings_tried; ++n) {
        const Angle bearing = nth_bearing(wanted, n);
        const std::int32_t turn =
            5 * std::abs(turn_between(wanted, bearing)) + 4 * std::abs(turn_between(craft.heading, bearing));
        if (turn < least_turn && is_open(bearing)) {
            best = bearing;
            least_turn = turn;
        }
    }
    return best;
}

/// Leads the enemy with the gun, and closes in or backs off to circle it at a good range.
PlayerInput attack(const Craft& craft, const Enemy& enemy, const EnemyPrefab& prefab, const Rules& rules) {
    const Vec2q offset = enemy.position - craft.position;
    const std::int64_t range_q16 = length_q16(offset) - prefab.radius_q16;
    const auto flight_ticks = static_cast<std::int32_t>(
        std::min<std::int64_t>(range_q16 / Player::shot_speed_q16, Player::shot_lifetime_ticks));
    const PlayerInput input{.aim = bearing_of(offset + enemy.velocity * flight_ticks),
                            .fire = flight_ticks < Player::shot_lifetime_ticks,
                            .focus = range_q16 < metres(70)};
    Angle turn = quarter_turn;
    if (range_q16 > metres(60)) {
        turn = degrees(15);
    } else if (range_q16 < metres(40)) {
        turn = degrees(140);
    }
    return moving(input, open_bearing(craft, static_cast<Angle>(bearing_of(offset) + turn), rules));
}

PlayerInput travel(const Craft& craft, Vec2q goal, const Rules& rules) {
    const Angle bearing = open_bearing(craft, bearing_of(goal - craft.position), rules);
    return moving({.aim = bearing, .boost = !within(goal, craft.position, metres(260))}, bearing);
}

/// The enemy bullets near a position: the same ones that a player would be shown.
std::span<BulletInstance> look_around(const GameState& state, Vec2q position, std::span<BulletInstance> room) {
    constexpr std::array<HalfPlane, 4> box{{{1, 0, sight_m}, {-1, 0, sight_m}, {0, 1, sight_m}, {0, -1, sight_m}}};
    const std::size_t count = state.bullets.write_instances({.origin = position, .bounds = box}, room);
    if (count == room.size()) {
        return {};  // Which of them fitted would depend on how they are stored.
    }
    const auto own = std::ranges::remove(room.first(count), BulletShape::shot,
                                         [](const BulletInstance& bullet) { return bullet.look.shape(); });
    return room.first(count - own.size());
}

/// How close the bullets come if that input is held; sooner counts for more. A sum, so their order does not matter.
std::int64_t danger(Craft craft, const PlayerInput& input, std::span<const BulletInstance> bullets,
                    const Rules& rules) {
    constexpr std::int32_t margin_q16 = metres(0.7);
    std::int64_t total = 0;
    for (std::int32_t ticks = 1; ticks <= look_ahead_ticks; ++ticks) {
        craft = move_craft(craft, input, rules);
        for (const BulletInstance& bullet : bullets) {
            const Vec2q position = bullet.position + Vec2q{bullet.velocity_x, bullet.velocity_z} * (256 * ticks);
            const std::int32_t wary_q16 = bullet.look.radius_q16() + Craft::hit_radius_q16 + margin_q16;
            if (within(position, craft.position, wary_q16)) {
                const std::int64_t depth_q16 = wary_q16 - length_q16(position - craft.position);
                total += depth_q16 * depth_q16 / ticks;
            }
        }
    }
    return total;
}

/// The safest move, and of equally safe ones the most like the plan.
PlayerInput dodge(const GameState& state, const Rules& rules, const Craft& craft, const PlayerInput& plan) {
    std::array<BulletInstance, max_bullets_seen> room;
    const std::span<const BulletInstance> bullets = look_around(state, craft.position, room);

    PlayerInput best = plan;
    std::int64_t least_danger = danger(craft, plan, bullets, rules);
    const Angle planned = bearing_of({plan.move_x, plan.move_z});
    for (std::int32_t n = 0; n < bearings_tried && least_danger > 0; ++n) {
        for (const bool focus : {true, false}) {
            const Angle bearing = nth_bearing(planned, n % 2 == 0 ? n / 2 : -(n + 1) / 2);
            const PlayerInput option = moving({.aim = plan.aim, .fire = plan.fire, .focus = focus}, bearing);
            if (const std::int64_t found = danger(craft, option, bullets, rules); found < least_danger) {
                best = option;
                least_danger = found;
            }
        }
    }
    return best;
}

}  // namespace

PlayerInput autopilot_input(const GameState& state, const Rules& rules, std::size_t player) {
    const Craft& craft = state.players[player].craft;
    if (!state.players[player].alive()) {
        return {.aim = craft.aim, .fire = true, .commands = {.join = true}};
    }
    PlayerInput plan{.aim = craft.aim};
    if (const auto* enemy = nearest_enemy(state, craft.position)) {
        plan = attack(craft, enemy->object, rules.prefabs[enemy->prefab], rules);
    } else if (const auto goal = nearest_unbeaten_encounter(state, rules, craft.position)) {
        plan = travel(craft, *goal, rules);
    } else {
        plan.commands.restart = state.players[player].score > 0;  // Unless there was nothing to beat.
    }
    // A storm does no harm, and looking through it would cost more than the tick.
    return state.storm.active() || plan.commands.restart ? plan : dodge(state, rules, craft, plan);
}

}  // namespace hail
