#include "hail/match/fast_travel.hpp"
#include "match/scenes.hpp"
#include "support/arenas.hpp"
#include "support/small_rules.hpp"

#include <gmock/gmock.h>

namespace hail::test {
namespace {

using testing::HasSubstr;

void go_to(Match& match, Vec2q place) {
    match.queue_teleport(place);
    match.tick({});
}

TEST(FastTravel, GoesOnlyToABeatenBeaconAndNeverOutOfAFight) {
    WorldIndex world = battlefield();
    world.encounters.push_back(warden_at({metres(-3000), metres(3000)}));
    Match match = Match::create(world, small_rules(), {.run = {.difficulty = Difficulty::easy}}).value();
    const std::vector<Beacon>& beacons = match.rules().beacons;
    EXPECT_THAT(travel_refusal(match, 0), HasSubstr("Beat its boss"));
    EXPECT_FALSE(queue_travel(match, 0));
    EXPECT_FALSE(queue_travel(match, 99));

    for (int second = 0; second < 600 && !is_beaten(match.state(), beacons[0]); ++second) {
        fly(match, ticks_per_second);
    }
    go_to(match, beacons[1].position + Vec2q{0, metres(160)});
    EXPECT_THAT(travel_refusal(match, 0), HasSubstr("boss fight"));
    go_to(match, world.encounters[2].centre + Vec2q{0, metres(100)});
    EXPECT_THAT(travel_refusal(match, 0), HasSubstr("enemies in range"));

    go_to(match, {metres(3000), metres(3000)});
    EXPECT_TRUE(queue_travel(match, 0));
    match.tick({.boost = true});  // The key that accepted may be the one that boosts.
    EXPECT_TRUE(within(match.player().craft.position, beacons[0].position, metres(40)));
    EXPECT_EQ(match.player().craft.velocity, Vec2q{});
}

}  // namespace
}  // namespace hail::test
