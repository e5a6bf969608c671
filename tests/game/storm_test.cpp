#include "game/solo_game.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace hail {
namespace {

using test::SoloGame;

void start_storm(SoloGame& game, std::uint32_t bullets) {
    game.run(1, {.commands = {.storm_bullets = bullets}});
    game.run(Storm::build_up_ticks - 1);
}

/// As seen over level ground from 90 m behind and 82 m above the craft, 20.5° down, 64° high at 16:9.
double share_in_view(SoloGame& game) {
    constexpr double degree = std::numbers::pi / 180;
    const double half_height = std::tan(32 * degree);
    std::vector<BulletInstance> bullets(game.live_bullets());
    EXPECT_EQ(game.state.bullets.write_instances({}, bullets), bullets.size());
    const auto in_view = std::ranges::count_if(bullets, [&](const BulletInstance& bullet) {
        const Vec2q seen =
            rotate(bullet.position - game.craft().position, static_cast<Angle>(-game.state.storm.heading));
        const double ahead = 90 - to_metres(seen.z);
        const double depth = ahead * std::cos(20.5 * degree) + 82 * std::sin(20.5 * degree);
        const double up = ahead * std::sin(20.5 * degree) - 82 * std::cos(20.5 * degree);
        return std::abs(up) < depth * half_height && std::abs(to_metres(seen.x)) < depth * half_height * 16 / 9;
    });
    return static_cast<double>(in_view) / static_cast<double>(bullets.size());
}

TEST(Storm, ItsEmittersAddUpToAnySizeWithLifetimesOfTwoToSixSeconds) {
    for (std::uint32_t size = 0; size <= max_storm_bullets; size += 1 + size / 50) {
        std::int64_t total = 0;
        for (const StormEmitter& emitter : lay_out_storm(size, 0)) {
            total += std::int64_t{emitter.waves} * emitter.spokes * emitter.rows + emitter.strays;
            ASSERT_NEAR(emitter.lifetime_ticks, 4 * ticks_per_second, 2 * ticks_per_second);
        }
        ASSERT_EQ(total, size);
    }
}

TEST(Storm, ReachesItsSizeInTwoSecondsAndHoldsItExactly) {
    for (const std::uint32_t size : {1, 2, 13, 100, 999, 10'000, 123'457}) {
        SoloGame game;
        start_storm(game, size);
        for (int tick = 0; tick < 400; ++tick) {
            ASSERT_EQ(game.live_bullets(), size) << "tick " << tick;
            game.run(1, {.move_x = 127, .boost = tick > 200});
        }
    }
}

TEST(Storm, ASizePastTheLimitGivesTheLargestStormWithNothingRefused) {
    SoloGame game;
    start_storm(game, UINT32_MAX);
    EXPECT_EQ(game.live_bullets(), max_storm_bullets);
    EXPECT_EQ(game.state.bullets.stats().refused, 0);
}

TEST(Storm, ChangesSizeAndEndsWithinTwoSeconds) {
    SoloGame game;
    for (const std::uint32_t size : {10'000, 50'000, 300, 0}) {
        start_storm(game, size);
        EXPECT_EQ(game.live_bullets(), size);
    }
}

TEST(Storm, BuildsUpAgainAfterARestart) {
    SoloGame game;
    start_storm(game, 10'000);
    game.run(1, {.commands = {.restart = true}});
    EXPECT_LT(game.live_bullets(), 2000);
    game.run(Storm::build_up_ticks - 1);
    EXPECT_EQ(game.live_bullets(), 10'000);
}

TEST(Storm, CountsHitsAndDoesNoHarm) {
    SoloGame game;
    start_storm(game, 50'000);
    game.run(600);
    start_storm(game, 0);
    EXPECT_GT(game.state.storm.hits, 10);
    EXPECT_EQ(game.player().health, Player::max_health);
}

TEST(Storm, LiesMostlyInViewAlongTheCraftsHeadingAtRestAndInFlight) {
    for (const std::uint32_t size : {1000, 10'000, 250'000}) {
        SCOPED_TRACE(size);
        SoloGame game;
        game.run(30, {.move_x = 127});
        start_storm(game, size);
        EXPECT_EQ(game.state.storm.heading, quarter_turn);
        EXPECT_GT(share_in_view(game), 0.7);
        game.run(300, {.move_x = 127, .boost = true});
        EXPECT_GT(share_in_view(game), 0.55);
        game.run(400, {.move_z = 127});
        EXPECT_GT(share_in_view(game), 0.7);
    }
}

}  // namespace
}  // namespace hail
