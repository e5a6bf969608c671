#include "hail/game/enemy.hpp"

#include "hail/game/game.hpp"
#include "hail/game/pattern.hpp"
#include "hail/game/steering.hpp"
#include "hail/game/volley.hpp"

#include <algorithm>
#include <bit>

namespace hail {
namespace {

constexpr std::uint32_t score_per_hit = 10;
constexpr std::int32_t turn_per_tick = degrees(5);
constexpr std::uint16_t victory_dissolve_ticks = 30;

bool any_player_within(const GameState& state, Vec2q centre, std::int32_t distance_q16) {
    return std::ranges::any_of(state.players, [&](const Player& player) {
        return player.joined && within(player.craft.position, centre, distance_q16);
    });
}

void wake(GameState& state, const Rules& rules, std::uint32_t encounter) {
    const EncounterPlan& plan = rules.encounters[encounter];
    state.encounters[encounter].phase = plan.members.empty() ? EncounterPhase::beaten : EncounterPhase::awake;
    for (std::uint32_t index = 0; index < plan.members.size(); ++index) {
        if ((state.encounters[encounter].destroyed_members >> index & 1U) != 0) {
            continue;
        }
        const auto [prefab, position] = plan.members[index];
        state.enemies.spawn(prefab, {.previous_position = position,
                                     .position = position,
                                     .aim = bearing_of(position - plan.centre),
                                     .health = rules.prefabs[prefab].max_health,
                                     .encounter = encounter,
                                     .member = index,
                                     .quirk = static_cast<std::uint32_t>(state.random.next())});
        state.events.add({.kind = EventKind::enemy_woke, .prefab = prefab, .position = position});
    }
}

/// The nearest craft that is in range, or null.
const Craft* find_prey(const GameState& state, Vec2q position) {
    const Craft* prey = nullptr;
    std::int32_t range_q16 = Enemy::fire_range_q16;
    for (const Player& player : state.players) {
        if (player.alive() && within(player.craft.position, position, range_q16)) {
            prey = &player.craft;
            range_q16 = static_cast<std::int32_t>(length_q16(prey->position - position));
        }
    }
    return prey;
}

/// It circles its post, and now and then darts to a point beside its prey: near enough to press, never to ram.
void circle_and_dart(Enemy& enemy, Vec2q post, const Craft* prey) {
    constexpr std::uint32_t cycle_ticks = 300;
    constexpr std::uint32_t dart_ticks = 70;
    constexpr std::int32_t orbit_per_tick = degrees(0.9);

    const std::uint32_t clock = enemy.ticks_awake + (enemy.quirk >> 16U);
    const std::int32_t side = (enemy.quirk & 0x100U) != 0 ? 1 : -1;
    Vec2q goal = post + from_bearing(static_cast<Angle>(std::int64_t{clock} * orbit_per_tick * side), metres(18));
    std::int32_t speed_q16 = metres_per_second(20);
    if (prey != nullptr && clock % cycle_ticks < dart_ticks) {
        const auto flank = static_cast<Angle>(bearing_of(enemy.position - prey->position) + side * degrees(20));
        goal = prey->position + from_bearing(flank, metres(45));
        speed_q16 = metres_per_second(42);
    }
    const Vec2q wanted = at_most(scale_q16(goal - enemy.position, one_q16 / 20), speed_q16);
    enemy.velocity = ease(enemy.velocity, wanted, 12);
    enemy.heading = bearing_of(enemy.velocity);
}

void destroy(GameState& state, const Rules& rules, const ObjectProvider<Enemy>::Entry& entry, std::uint8_t player) {
    const Enemy& enemy = entry.object;
    state.players[player].score += rules.prefabs[entry.prefab].score;
    state.events.add({EventKind::enemy_destroyed, player, entry.prefab, enemy.position});

    EncounterState& encounter = state.encounters[enemy.encounter];
    encounter.destroyed_members |= std::uint64_t{1} << enemy.member;
    if (std::popcount(encounter.destroyed_members) == std::ssize(rules.encounters[enemy.encounter].members)) {
        encounter.phase = EncounterPhase::beaten;
    }
    state.enemies.despawn(entry.handle);
    if (state.enemies.size() == 0) {  // Nobody should die of a fight that they have won.
        state.bullets.dissolve(Team::enemy, fired_by_enemy, victory_dissolve_ticks);
    }
}

}  // namespace

void wake_encounters(GameState& state, const Rules& rules) {
    for (std::uint32_t index = 0; index < rules.encounters.size(); ++index) {
        const Vec2q centre = rules.encounters[index].centre;
        EncounterPhase& phase = state.encounters[index].phase;
        if (phase == EncounterPhase::asleep && any_player_within(state, centre, EncounterState::wake_distance_q16)) {
            wake(state, rules, index);
        } else if (phase == EncounterPhase::awake &&
                   !any_player_within(state, centre, EncounterState::sleep_distance_q16)) {
            phase = EncounterPhase::asleep;
            state.enemies.despawn_if([&](const auto& entry) { return entry.object.encounter == index; });
        }
    }
}

void move_enemies(GameState& state, const Rules& rules) {
    for (auto& [handle, prefab, enemy] : state.enemies) {
        count_tick(enemy.ticks_awake);
        count_tick(enemy.ticks_since_hit);
        const Craft* prey = find_prey(state, enemy.position);
        if (rules.prefabs[prefab].movement == Movement::circle_and_dart) {
            circle_and_dart(enemy, rules.encounters[enemy.encounter].members[enemy.member].position, prey);
        }
        enemy.previous_position = enemy.position;
        enemy.position = clamp_to(rules.bounds, enemy.position + enemy.velocity);
        if (prey == nullptr) {
            enemy.ticks_engaged = 0;
            continue;
        }
        ++enemy.ticks_engaged;
        const std::int32_t turn = turn_between(enemy.aim, bearing_of(prey->position - enemy.position));
        enemy.aim = static_cast<Angle>(enemy.aim + std::clamp(turn, -turn_per_tick, turn_per_tick));
    }
}

void fire_enemies(const GameState& state, const Rules& rules, Volley& volley) {
    constexpr std::uint32_t max_hesitation_ticks = 32;  // So that a group does not fire as one.
    for (const auto& [handle, id, enemy] : state.enemies) {
        const EnemyPrefab& prefab = rules.prefabs[id];
        const std::uint32_t first_tick = prefab.wind_up_ticks + 1 + (enemy.quirk >> 9U) % max_hesitation_ticks;
        if (enemy.ticks_engaged >= first_tick) {
            const auto pattern = prefab.patterns[(enemy.encounter + enemy.member) % prefab.patterns.size()];
            fire_pattern(pattern, enemy.ticks_engaged - first_tick, enemy.position, enemy.aim, volley);
        }
    }
}

bool damage_enemy(GameState& state, const Rules& rules, Handle<Enemy> handle, std::uint8_t player, Vec2q where) {
    auto* const entry = state.enemies.find(handle);
    if (entry == nullptr) {
        return false;
    }
    entry->object.ticks_since_hit = 0;
    state.players[player].score += score_per_hit;
    state.events.add({EventKind::enemy_hit, player, entry->prefab, where});
    if (--entry->object.health == 0) {
        destroy(state, rules, *entry, player);
    }
    return true;
}

}  // namespace hail
