#include "hail/match/match.hpp"

#include "hail/game/snapshot.hpp"
#include "hail/match/autopilot.hpp"
#include "hail/match/setup.hpp"

#include <utility>

namespace hail {

Result<Match> Match::create(const WorldIndex& world, const RuleSources& sources, const MatchOptions& options) {
    Result<Rules> rules = load_rules(world, sources, options.run);
    if (!rules) {
        return fail(rules);
    }
    GameState state{*rules, options.bullets};
    state.players[local_player] = joining_player(*rules);
    return Match{std::make_shared<const MatchSetup>(MatchSetup{options.world_name, world, sources, options.run}),
                 std::move(*rules), std::move(state), options.bullets};
}

Result<Match> Match::restore(std::shared_ptr<const MatchSetup> setup, std::span<const std::byte> snapshot,
                             const BulletStoreOptions& bullets, const std::string& subject) {
    Result<Rules> rules = load_rules(setup->layout, setup->sources, setup->run);
    if (!rules) {
        return fail(subject, "holds rules that this Hailfield cannot play: {}", rules.error().message());
    }
    Result<GameState> state = read_state(snapshot, *rules, bullets);
    if (!state) {
        return fail(subject, "its snapshot {}", state.error().cause);
    }
    return Match{std::move(setup), std::move(*rules), std::move(*state), bullets};
}

Match::Match(std::shared_ptr<const MatchSetup> setup, Rules rules, GameState state, const BulletStoreOptions& bullets)
    : setup_{std::move(setup)}, bullet_options_{bullets}, rules_{std::move(rules)}, state_{std::move(state)} {}

void Match::tick(const PlayerInput& input) {
    TickInputs inputs;
    inputs[local_player] = input;
    Commands& commands = inputs[local_player].commands;
    commands.restart |= queued_.restart;
    commands.teleport = queued_.teleport ? queued_.teleport : commands.teleport;
    commands.storm_bullets = queued_.storm_bullets ? queued_.storm_bullets : commands.storm_bullets;
    tick_exactly(inputs);
}

void Match::tick_autopilot() { tick(autopilot_input(state_, rules_, local_player)); }

void Match::tick_exactly(const TickInputs& inputs) {
    queued_ = {};
    last_inputs_ = inputs;
    hail::tick(state_, rules_, inputs);
}

void Match::set_pooling(bool pooling) {
    bullet_options_.pooling = pooling;
    hail::set_pooling(state_, pooling);
}

}  // namespace hail
