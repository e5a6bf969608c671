#pragma once

#include "hail/game/game.hpp"
#include "support/arenas.hpp"
#include "support/small_rules.hpp"

#include <algorithm>
#include <vector>

namespace hail::test {

/// A game that player 0 has joined, with a tally of its events.
struct SoloGame {
    explicit SoloGame(const WorldIndex& world = empty_world(), const RuleSources& sources = small_rules(),
                      const RunOptions& options = {})
        : rules{load_rules(world, sources, options).value()} {
        run(1, {.commands = {.join = true}});
    }

    void run(int ticks, const PlayerInput& input = {}) {
        for (int i = 0; i < ticks; ++i) {
            tick(state, rules, {input});
            events.insert(events.end(), state.events.all().begin(), state.events.all().end());
        }
    }

    void teleport(Vec2q position) { run(1, {.commands = {.teleport = position}}); }

    [[nodiscard]] Player& player() { return state.players[0]; }
    [[nodiscard]] Craft& craft() { return player().craft; }
    [[nodiscard]] std::uint32_t live_bullets() const { return state.bullets.stats().live; }
    [[nodiscard]] auto count(EventKind kind) const { return std::ranges::count(events, kind, &Event::kind); }

    Rules rules;
    GameState state{rules};
    std::vector<Event> events;
};

}  // namespace hail::test
