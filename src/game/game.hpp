#pragma once

#include "hail/core/random.hpp"
#include "hail/game/craft.hpp"
#include "hail/game/enemy.hpp"
#include "hail/game/events.hpp"
#include "hail/game/input.hpp"
#include "hail/game/rules.hpp"
#include "hail/game/storm.hpp"
#include "hail/pool/bullet_store.hpp"
#include "hail/pool/object_provider.hpp"

#include <array>
#include <cstdint>
#include <vector>

namespace hail {

/// A game between two ticks. It is a function of the rules, the seed and the inputs so far, and of nothing else.
struct GameState {
    /// Nobody has joined yet. The options change how fast it runs, not what happens, until the limit is reached.
    GameState(const Rules& rules, std::uint64_t seed, const BulletStoreOptions& options = {});

    std::uint64_t ticks = 0;
    Random random;
    std::array<Player, max_players> players;
    std::vector<EncounterState> encounters;  ///< In the order of the rules' encounters.
    ObjectProvider<Enemy> enemies;
    BulletStore bullets;
    Storm storm;

    EventList events;  ///< What the last tick did.

    /// Working memory, kept so that a tick allocates nothing. It carries nothing from one tick to the next.
    struct Scratch {
        std::vector<Target> enemy_targets;
        std::vector<Handle<Enemy>> enemy_handles;
        std::vector<BulletHandle> spent_bullets;
        std::vector<Bullet> volley;
    } scratch;
};

/// Advances the game by a sixtieth of a second.
void tick(GameState& state, const Rules& rules, const TickInputs& inputs);

/// Switches bullets and enemies together. It changes nothing that the rules can see.
void set_pooling(GameState& state, bool pooling);

/// Equal for equal games, however they are stored. It reads every bullet, so it is not for every tick of a storm.
[[nodiscard]] std::uint64_t state_hash(const GameState& state);

}  // namespace hail
