#include "hail/match/match.hpp"

#include "hail/match/autopilot.hpp"

#include <utility>

namespace hail {

Result<Match> Match::create(const WorldIndex& world, const RuleSources& sources, const MatchOptions& options) {
    Result<Rules> rules = load_rules(world, sources, options.run);
    if (!rules) {
        return fail(rules);
    }
    return Match{std::move(*rules), options};
}

Match::Match(Rules rules, const MatchOptions& options) : rules_{std::move(rules)}, state_{rules_, options.bullets} {
    state_.players[local_player] = joining_player(rules_);
}

void Match::tick(const PlayerInput& input) {
    TickInputs inputs;
    inputs[local_player] = input;
    Commands& commands = inputs[local_player].commands;
    const Commands queued = std::exchange(queued_, {});
    commands.restart |= queued.restart;
    commands.teleport = queued.teleport ? queued.teleport : commands.teleport;
    commands.storm_bullets = queued.storm_bullets ? queued.storm_bullets : commands.storm_bullets;
    hail::tick(state_, rules_, inputs);
}

void Match::tick_autopilot() { tick(autopilot_input(state_, rules_, local_player)); }

}  // namespace hail
