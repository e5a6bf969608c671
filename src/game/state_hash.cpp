#include "hail/core/hash.hpp"
#include "hail/game/game.hpp"

namespace hail {
namespace {

// Each walk takes its struct apart with a structured binding, so that a new field does not compile until it is
// walked too. `visit` takes any number of integers, enumerators and vectors.

void walk(const Player& player, auto& visit) {
    const auto& [joined, craft, health, ticks_since_hit, reload_ticks, rounds_fired, grazes, score] = player;
    const auto& [previous_position, position, velocity, heading, aim, focused, boosting] = craft;
    visit(joined, health, ticks_since_hit, reload_ticks, rounds_fired, grazes, score);
    visit(previous_position, position, velocity, heading, aim, focused, boosting);
}

void walk(const Enemy& enemy, auto& visit) {
    const auto& [previous_position, position, velocity, heading, aim, health, ticks_awake, ticks_since_hit,
                 ticks_engaged, encounter, member, quirk] = enemy;
    visit(previous_position, position, velocity, heading, aim, health);
    visit(ticks_awake, ticks_since_hit, ticks_engaged, encounter, member, quirk);
}

void walk(const Storm& storm, auto& visit) {
    // The emitters follow from the size and the heading.
    const auto& [bullets, player, heading, previous_anchor, anchor, age_ticks, hits, emitters] = storm;
    visit(bullets, player, heading, previous_anchor, anchor, age_ticks, hits);
}

void walk(const GameState& state, auto& visit) {
    // No later tick reads the events or the scratch.
    const auto& [ticks, random, players, encounters, enemies, bullets, storm, events, scratch] = state;
    visit(ticks, random.state, enemies.size(), bullets.hash());
    for (const Player& player : players) {
        walk(player, visit);
    }
    for (const auto& [phase, destroyed_members] : encounters) {
        visit(phase, destroyed_members);
    }
    for (const auto& [handle, prefab, enemy] : enemies) {
        visit(prefab);
        walk(enemy, visit);
    }
    walk(storm, visit);
}

struct Hasher {
    std::uint64_t hash = 0;

    void operator()(auto... fields) { (add(fields), ...); }

    void add(auto field) { hash = hash_combine(hash, static_cast<std::uint64_t>(field)); }
    void add(Vec2q field) { (*this)(field.x, field.z); }
};

}  // namespace

std::uint64_t state_hash(const GameState& state) {
    Hasher hasher;
    walk(state, hasher);
    return hasher.hash;
}

}  // namespace hail
