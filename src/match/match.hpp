#pragma once

#include "hail/core/error.hpp"
#include "hail/game/game.hpp"

#include <cstdint>
#include <span>

namespace hail {

struct MatchOptions {
    RunOptions run;
    BulletStoreOptions bullets;  ///< Pooling (of other objects too), threads and kernels.
};

/// A solo game: the rules, their state, and a local player who has joined it.
class Match {
public:
    /// Keeps no reference to its arguments. Fails as load_rules() does.
    [[nodiscard]] static Result<Match> create(const WorldIndex& world, const RuleSources& sources,
                                              const MatchOptions& options = {});

    /// One tick, from the local player's input and any queued commands.
    void tick(const PlayerInput& input);
    /// One tick, with the autopilot at the controls.
    void tick_autopilot();

    // Each takes effect in the next tick.
    void queue_storm(std::uint32_t bullets) { queued_.storm_bullets = bullets; }
    void queue_teleport(Vec2q position) { queued_.teleport = position; }
    void queue_restart() { queued_.restart = true; }

    void set_pooling(bool pooling) { hail::set_pooling(state_, pooling); }
    [[nodiscard]] bool pooling() const { return state_.bullets.pooling(); }

    [[nodiscard]] const Rules& rules() const { return rules_; }
    /// Counters are in state().bullets.stats() and object_stats(state()).
    [[nodiscard]] const GameState& state() const { return state_; }
    [[nodiscard]] const Player& player() const { return state_.players[local_player]; }
    /// Those of the last tick.
    [[nodiscard]] std::span<const Event> events() const { return state_.events.all(); }
    [[nodiscard]] std::uint64_t hash() const { return state_hash(state_); }

private:
    static constexpr std::size_t local_player = 0;

    Match(Rules rules, const MatchOptions& options);

    Rules rules_;
    GameState state_;
    Commands queued_;
};

}  // namespace hail
