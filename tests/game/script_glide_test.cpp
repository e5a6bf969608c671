#include "game/solo_game.hpp"

#include <gtest/gtest.h>

namespace hail {
namespace {

/// Thousands of bullets that turn, speed up, draw random numbers, fire, vanish, or expire in the middle of a turn.
std::uint64_t hash_of_a_swarm(const BulletStoreOptions& options) {
    const RuleSources sources = test::small_rules_with(
        {test::enemy_rows("enemy = [{name = 'foe', radius = 3, health = 9, wind_up = 0, patterns = ['p']}]"),
         test::pattern_file("p", R"(<repeat><times>200</times><action>
            <fire><direction>360*$rand</direction><bullet life="50"><action>
                <changeDirection><direction type="relative">90</direction><term>5+20*$rand</term></changeDirection>
                <wait>20</wait><fire><bullet life="9"/></fire>
                <changeSpeed><speed>3</speed><term>60*$rand</term></changeSpeed><wait>20+20*$rand</wait><vanish/>
            </action></bullet></fire></action></repeat><wait>1</wait>)")});
    test::SoloGame game{test::world_with_one("foe", {0, metres(-100)}), sources};
    game.state = GameState{game.rules, options};
    game.run(1, {.commands = {.join = true, .storm_bullets = 1}});  // In a storm the craft cannot be hurt.
    game.run(120);
    EXPECT_GT(game.state.scripts.size(), 4096);
    EXPECT_LE(game.state.scripts.size(), game.live_bullets());
    return state_hash(game.state);
}

TEST(Scripts, ComeToTheSameOnAnyNumberOfThreads) {
    const std::uint64_t expected = hash_of_a_swarm({});
    EXPECT_EQ(hash_of_a_swarm({.threads = 2}), expected);
    EXPECT_EQ(hash_of_a_swarm({.pooling = false, .threads = 5}), expected);
}

}  // namespace
}  // namespace hail
