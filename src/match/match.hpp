#pragma once

#include "hail/core/error.hpp"
#include "hail/game/game.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace hail {

struct MatchSetup;

struct MatchOptions {
    RunOptions run;
    BulletStoreOptions bullets;  ///< Pooling (of other objects too), threads and kernels.
    std::string world_name;      ///< What the app opens this world by. It is only passed on to saves and replays.
};

/// A solo game: the rules, their state, and a local player who has joined it.
class Match {
public:
    /// Keeps no reference to its arguments. Fails as load_rules() does.
    [[nodiscard]] static Result<Match> create(const WorldIndex& world, const RuleSources& sources,
                                              const MatchOptions& options = {});
    /// Goes on from what write_state() gave. Any error has `subject`, the file that both came from, as its own.
    [[nodiscard]] static Result<Match> restore(std::shared_ptr<const MatchSetup> setup,
                                               std::span<const std::byte> snapshot, const BulletStoreOptions& bullets,
                                               const std::string& subject);

    /// One tick, from the local player's input and any queued commands.
    void tick(const PlayerInput& input);
    /// One tick, with the autopilot at the controls.
    void tick_autopilot();
    /// One tick, from exactly these inputs. Queued commands are dropped.
    void tick_exactly(const TickInputs& inputs);

    // Each takes effect in the next tick.
    void queue_storm(std::uint32_t bullets) { queued_.storm_bullets = bullets; }
    void queue_teleport(Vec2q position) { queued_.teleport = position; }
    void queue_restart() { queued_.restart = true; }

    void set_pooling(bool pooling);
    [[nodiscard]] bool pooling() const { return state_.bullets.pooling(); }
    /// As it was made, but with the pooling of now: what a match that replaces this one should get.
    [[nodiscard]] const BulletStoreOptions& bullet_options() const { return bullet_options_; }

    [[nodiscard]] const std::shared_ptr<const MatchSetup>& setup() const { return setup_; }
    [[nodiscard]] const Rules& rules() const { return rules_; }
    /// Counters are in state().bullets.stats() and object_stats(state()).
    [[nodiscard]] const GameState& state() const { return state_; }
    [[nodiscard]] const Player& player() const { return state_.players[local_player]; }
    /// Those of the last tick.
    [[nodiscard]] std::span<const Event> events() const { return state_.events.all(); }
    [[nodiscard]] const TickInputs& last_inputs() const { return last_inputs_; }
    [[nodiscard]] std::uint64_t hash() const { return state_hash(state_); }

private:
    static constexpr std::size_t local_player = 0;

    Match(std::shared_ptr<const MatchSetup> setup, Rules rules, GameState state, const BulletStoreOptions& bullets);

    std::shared_ptr<const MatchSetup> setup_;
    BulletStoreOptions bullet_options_;
    Rules rules_;
    GameState state_;
    Commands queued_;
    TickInputs last_inputs_;
};

}  // namespace hail
