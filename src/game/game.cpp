#include "hail/game/game.hpp"

#include "hail/game/volley.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr std::size_t prewarmed_enemies = 64;  // Of each prefab: as many as one encounter can have.
constexpr std::size_t volley_bullets = 512;    // Few enough to stay in the nearest cache.
constexpr std::size_t prewarmed_spent_bullets = 1024;
constexpr std::uint32_t room_for_fights_bullets = 1U << 15U;  // Beside a storm.
constexpr std::uint32_t score_per_graze = 5;

constexpr std::uint32_t rounds_per_minute = 600;
constexpr std::uint32_t reload_ticks = 60 * ticks_per_second / rounds_per_minute;
static_assert(reload_ticks * rounds_per_minute == 60 * ticks_per_second);

BulletStoreOptions with_craft_speed(BulletStoreOptions options) {
    options.player_speed_q16 = Craft::max_step_q16;
    return options;
}

void prewarm_enemies(GameState& state) {
    for (std::size_t prefab = 0; prefab < state.enemies.prefab_count(); ++prefab) {
        state.enemies.prewarm(static_cast<PrefabId>(prefab), prewarmed_enemies);
    }
}

/// Starts the storm's build-up afresh, where its craft now is.
void rebuild_storm(GameState& state) {
    Storm& storm = state.storm;
    storm.anchor = storm.previous_anchor = state.players[storm.player].craft.position;
    storm.age_ticks = 0;
}

void set_storm(GameState& state, std::uint8_t player, std::uint32_t bullets) {
    Storm& storm = state.storm;
    if (bullets == storm.bullets) {
        return;
    }
    if (storm.active()) {  // The old storm thins out as the new one builds up.
        state.bullets.dissolve(Team::enemy, fired_by_storm, Storm::build_up_ticks - 1);
        storm.age_ticks = 0;
    } else {
        storm = {.player = player, .heading = state.players[player].craft.heading};
        rebuild_storm(state);
    }
    storm.bullets = bullets;
    storm.emitters = lay_out_storm(bullets, storm.heading);
    state.bullets.prewarm(bullets + room_for_fights_bullets);
}

void restart(GameState& state, const Rules& rules) {
    state.bullets.release_all();
    state.enemies.despawn_if([](const auto& /*entry*/) { return true; });
    std::ranges::fill(state.encounters, EncounterState{});
    for (std::uint8_t index = 0; Player & player : state.players) {
        if (player.joined) {
            player = joining_player(rules);
            state.events.add({.kind = EventKind::player_restarted, .player = index, .position = player.craft.position});
        }
        ++index;
    }
    rebuild_storm(state);
}

/// Fire restarts only a run that everyone has lost, and only after a pause, since it was probably held at the time.
bool may_restart_by_fire(const GameState& state) {
    return std::ranges::all_of(state.players, [](const Player& player) {
        return !player.joined || (!player.alive() && player.ticks_since_hit >= Player::restart_pause_ticks);
    });
}

void obey(GameState& state, const Rules& rules, std::uint8_t index, const PlayerInput& input) {
    Player& player = state.players[index];
    const Commands& commands = input.commands;
    if (commands.join && !player.joined) {
        player = joining_player(rules);
    }
    if (!player.joined) {
        return;
    }
    if (commands.restart || (input.fire && may_restart_by_fire(state))) {
        restart(state, rules);
    }
    if (commands.teleport) {
        const Angle heading = player.craft.heading;
        player.craft = place_craft(*commands.teleport, rules);
        player.craft.heading = heading;
        if (state.storm.player == index) {
            state.storm.anchor = player.craft.position;
        }
    }
    if (commands.storm_bullets) {
        set_storm(state, index, std::min(*commands.storm_bullets, max_storm_bullets));
    }
}

void move_players(GameState& state, const Rules& rules, const TickInputs& inputs) {
    for (std::size_t index = 0; index < max_players; ++index) {
        if (Player& player = state.players[index]; player.joined) {
            count_tick(player.ticks_since_hit);
            const PlayerInput input = player.alive() ? inputs[index] : PlayerInput{.aim = player.craft.aim};
            player.craft = move_craft(player.craft, input, rules);
        }
    }
}

/// Returns whether the bullet is spent.
bool touch_player(GameState& state, std::uint8_t index, const Contact& contact) {
    Player& player = state.players[index];
    const Event hit{.kind = EventKind::player_hit, .player = index, .position = player.craft.position};
    if (state.storm.active() || contact.owner == fired_by_storm) {
        if (contact.touch == Touch::hit) {
            ++state.storm.hits;
            state.events.add(hit);
        }
        return false;  // It flies on, so that ribbons stay whole and the storm keeps its size.
    }
    if (player.invulnerable() || !player.alive()) {
        return false;
    }
    if (contact.touch == Touch::graze) {
        ++player.grazes;
        player.score += score_per_graze;
        state.events.add({.kind = EventKind::player_grazed, .player = index, .position = contact.position});
        return false;
    }
    player.ticks_since_hit = 0;
    state.events.add(hit);
    if (--player.health == 0) {
        state.events.add({.kind = EventKind::player_died, .player = index, .position = player.craft.position});
    }
    return true;
}

void advance_bullets(GameState& state, const Rules& rules) {
    std::array<Target, max_players> craft_targets;
    std::array<std::uint8_t, max_players> craft_players{};
    std::size_t craft_count = 0;
    for (std::uint8_t index = 0; const Player& player : state.players) {
        if (player.alive()) {
            craft_players[craft_count] = index;
            craft_targets[craft_count++] = {player.craft.previous_position, player.craft.position,
                                            Craft::hit_radius_q16, Craft::graze_radius_q16};
        }
        ++index;
    }

    GameState::Scratch& scratch = state.scratch;
    scratch.enemy_targets.clear();
    scratch.enemy_handles.clear();
    for (const auto& [handle, prefab, enemy] : state.enemies) {
        scratch.enemy_targets.push_back({enemy.previous_position, enemy.position, rules.prefabs[prefab].radius_q16});
        scratch.enemy_handles.push_back(handle);
    }

    scratch.spent_bullets.clear();
    const Targets targets{.players = std::span{craft_targets}.first(craft_count), .enemies = scratch.enemy_targets};
    for (const Contact& contact : state.bullets.advance(targets)) {
        const bool spent =
            contact.team == Team::enemy
                ? touch_player(state, craft_players[contact.target], contact)
                : damage_enemy(state, rules, scratch.enemy_handles[contact.target], contact.owner, contact.position);
        if (spent) {
            scratch.spent_bullets.push_back(contact.bullet);
        }
    }
    state.bullets.release(scratch.spent_bullets);
}

void fire_gun(GameState& state, std::uint8_t index, bool trigger, Volley& volley) {
    Player& player = state.players[index];
    player.reload_ticks -= player.reload_ticks > 0 ? 1 : 0;
    if (!trigger || !player.alive() || player.reload_ticks > 0) {
        return;
    }
    player.reload_ticks = reload_ticks;
    const std::int32_t pod_q16 = player.rounds_fired++ % 2 == 0 ? metres(-0.8) : metres(0.8);
    const Vec2q muzzle = player.craft.position + rotate({pod_q16, metres(-3)}, player.craft.aim);
    volley.add({.position = muzzle,
                .velocity = from_bearing(player.craft.aim, Player::shot_speed_q16),
                .remaining_ticks = Player::shot_lifetime_ticks,
                .look = BulletLook::of(BulletShape::shot, BulletColour::cyan, metres(0.45)),
                .team = Team::player,
                .owner = index});
    state.events.add({.kind = EventKind::shot_fired, .player = index, .position = muzzle});
}

}  // namespace

GameState::GameState(const Rules& rules, std::uint64_t seed, const BulletStoreOptions& options)
    : random{seed},
      encounters(rules.encounters.size()),
      enemies{rules.prefabs.size(), options.pooling},
      bullets{with_craft_speed(options)} {
    prewarm_enemies(*this);
    scratch.enemy_targets.reserve(prewarmed_enemies * rules.prefabs.size());
    scratch.enemy_handles.reserve(prewarmed_enemies * rules.prefabs.size());
    scratch.spent_bullets.reserve(prewarmed_spent_bullets);
    scratch.volley.resize(volley_bullets);
}

void tick(GameState& state, const Rules& rules, const TickInputs& inputs) {
    ++state.ticks;
    state.events.clear();
    for (std::uint8_t index = 0; const PlayerInput& input : inputs) {
        obey(state, rules, index++, input);
    }

    move_players(state, rules, inputs);
    wake_encounters(state, rules);
    move_enemies(state, rules);
    advance_bullets(state, rules);

    // New bullets start where their guns now are, and first move in the next tick.
    Volley volley{state.bullets, state.scratch.volley};
    for (std::uint8_t index = 0; const PlayerInput& input : inputs) {
        fire_gun(state, index++, input.fire, volley);
    }
    fire_enemies(state, rules, volley);
    if (state.storm.active()) {
        blow_storm(state.storm, state.players[state.storm.player].craft, volley);
    }
}

void set_pooling(GameState& state, bool pooling) {
    state.bullets.set_pooling(pooling);
    state.enemies.set_pooling(pooling);
    prewarm_enemies(state);
}

}  // namespace hail
