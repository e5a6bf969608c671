#include "hail/match/prediction.hpp"

#include "hail/match/autopilot.hpp"
#include "hail/match/input_codec.hpp"
#include "hail/match/room_input.hpp"
#include "match/scenes.hpp"
#include "support/arenas.hpp"
#include "support/small_rules.hpp"

#include <gtest/gtest.h>

#include <array>
#include <deque>

namespace hail::test {
namespace {

constexpr std::uint8_t own = 5;
constexpr std::uint8_t other = 0;
constexpr std::uint32_t delay_ticks = 12;
constexpr PlayerInput east{.move_x = 127};
constexpr PlayerInput west{.move_x = -127};

SeatTick seated(const PlayerInput& input) { return {.presence = Presence::present, .input = to_room_input(input)}; }

/// Seat 5 of a room whose host agrees each input a fixed time after it was made.
struct DelayedPlayer {
    explicit DelayedPlayer(const WorldIndex& world = empty_world())
        : match{Match::create(world, small_rules()).value()} {
        match.take_seat(own);
        for (std::uint32_t tick = 0; tick <= Player::invulnerable_ticks + delay_ticks; ++tick) {
            step({});
        }
    }

    /// One frame. An input that is `lost` never reaches the host.
    void step(const PlayerInput& input, bool lost = false) {
        if (sent - agreed == delay_ticks) {
            AgreedTick tick;
            tick.seats[other] = seated(friends_input);
            tick.seats[own] = on_the_way.front();
            on_the_way.pop_front();
            match.tick_exactly(to_tick_inputs(tick, match.state()));
            prediction.confirm(match, ++agreed);
        }
        prediction.refresh(match, agreed);
        const PlayerInput stamped = prediction.advance(match, agreed, sent++, input);
        SeatTick seat = lost ? on_the_way.back() : seated(stamped);
        seat.substituted = lost;
        on_the_way.push_back(seat);
    }

    [[nodiscard]] const Craft& shown(std::uint8_t seat = own) const {
        return prediction.outlook().players.at(seat).craft;
    }

    /// Behind the rules' back, as a script or a gun would after the player's view had passed that tick.
    void conjure(const Bullet& bullet) const { const_cast<GameState&>(match.state()).bullets.spawn(bullet); }

    Match match;
    Prediction prediction;
    PlayerInput friends_input;
    std::deque<SeatTick> on_the_way;
    std::uint32_t sent = 0;
    std::uint32_t agreed = 0;
};

TEST(Prediction, TheCraftAndItsGunAnswerAtOnceAndAreWhereTheRulesWillPutThem) {
    DelayedPlayer player;
    const Vec2q start = player.shown().position;
    player.step({.move_x = 127, .fire = true});
    EXPECT_GT(player.shown().position.x, start.x);
    EXPECT_EQ(player.match.player().craft.position, start);
    ASSERT_EQ(player.prediction.outlook().shots.size(), 1);

    const Craft foreseen = player.shown();
    const Vec2q muzzle = player.prediction.outlook().shots.front().position;
    for (std::uint32_t tick = 0; tick < delay_ticks; ++tick) {
        player.step(west);
    }
    EXPECT_EQ(player.match.player().craft, foreseen);
    ASSERT_TRUE(happened(player.match, EventKind::shot_fired));
    EXPECT_EQ(player.match.events().front().position, muzzle);
    EXPECT_EQ(player.prediction.counters().corrections, 0);
}

TEST(Prediction, ACorrectionIsCountedAndEasedUntilTheCraftIsRightAgain) {
    DelayedPlayer player;
    for (int tick = 0; tick < 150; ++tick) {
        const Vec2q before = player.shown().position;
        player.step(tick < 20 ? east : PlayerInput{}, /*lost=*/tick >= 20 && tick < 26);
        ASSERT_EQ(player.shown().previous_position, before);
        ASSERT_TRUE(within(player.shown().position, before, Craft::cruise_speed_q16)) << tick;
    }
    EXPECT_EQ(player.prediction.counters().corrections, 6);
    EXPECT_EQ(player.shown().position, player.match.player().craft.position);
}

TEST(Prediction, AFriendWhoTurnsAboutNeverJumps) {
    DelayedPlayer player;
    for (int tick = 0; tick < 200; ++tick) {
        player.friends_input = tick / 40 % 2 == 0 ? east : west;
        const Vec2q before = player.shown(other).position;
        player.step({});
        ASSERT_TRUE(within(player.shown(other).position, before, Craft::max_step_q16)) << tick;
    }
    EXPECT_NE(player.shown(other).position, player.match.rules().start);
}

TEST(Prediction, ATeleportIsNotEased) {
    DelayedPlayer player;
    const Vec2q far{metres(2000), 0};
    player.step({.commands = {.teleport = far}});
    for (std::uint32_t tick = 0; tick < delay_ticks; ++tick) {
        player.step({});
    }
    EXPECT_EQ(player.shown().previous_position, far);
}

/// It crosses the craft that many ticks after the state's.
Bullet bullet_for(const DelayedPlayer& player, std::int32_t ticks) {
    const Vec2q velocity{metres(1), 0};
    return {.position = player.shown().position - velocity * ticks, .velocity = velocity, .remaining_ticks = 100};
}

TEST(Prediction, ABulletThatIsSeenToHitHurts) {
    DelayedPlayer player;
    player.conjure(bullet_for(player, delay_ticks + 5));
    for (int tick = 0; tick < 40; ++tick) {
        player.step({});
    }
    EXPECT_EQ(player.match.player().health, Player::max_health - 1);
    EXPECT_EQ(player.prediction.counters().hits_in_both, 1);
}

TEST(Prediction, ABulletThatWasFiredTooLateToBeSeenOrHasExpiredInTheViewDoesNot) {
    DelayedPlayer player;
    player.conjure(bullet_for(player, 3));
    Bullet short_lived = bullet_for(player, delay_ticks + 5);
    short_lived.remaining_ticks = delay_ticks;
    player.conjure(short_lived);
    for (int tick = 0; tick < 40; ++tick) {
        player.step({});
    }
    EXPECT_EQ(player.match.player().health, Player::max_health);
    EXPECT_GT(player.prediction.counters().hits_in_simulation_only, 0);
    EXPECT_EQ(player.prediction.counters().hits_in_view_only, 0);
}

/// It looks at what would be drawn, and not at the bit.
bool screen_shows_a_hit(const DelayedPlayer& player) {
    std::array<BulletInstance, 2048> drawn;
    const std::int32_t lead_ticks = player.prediction.outlook().lead_ticks;
    const std::size_t count = player.match.state().bullets.write_instances({.lead_ticks = lead_ticks}, drawn);
    for (const BulletInstance& bullet : std::span{drawn}.first(count)) {
        for (std::int32_t back_q16 = 0; back_q16 <= one_q16; back_q16 += one_q16 / 16) {
            const Craft& craft = player.shown();
            const Vec2q at = bullet.position - scale_q16(Vec2q{bullet.velocity_x, bullet.velocity_z} * 256, back_q16);
            if (within(at, craft.position - scale_q16(craft.position - craft.previous_position, back_q16),
                       bullet.look.radius_q16() + Craft::hit_radius_q16 + metres(0.02))) {
                return true;
            }
        }
    }
    return false;
}

TEST(Prediction, NoDamageLandsThatTheScreenShowedAsAMissAmongScriptedBulletsAndLostInputs) {
    WorldIndex world = empty_world();
    world.encounters = {outpost_at({0, metres(-30)}), outpost_at({metres(10), metres(40)})};
    DelayedPlayer player{world};
    Random random;
    std::vector<bool> shown_hits(player.sent, true);
    int hits = 0;
    for (int tick = 0; tick < 2500; ++tick) {
        const bool is_lost = player.match.state().run.outcome == RunOutcome::defeat;
        PlayerInput input = tick / 25 % 2 == 0 ? east : west;
        input.commands.restart = is_lost;
        player.step(input, /*lost=*/!is_lost && random.below(10) == 0);
        shown_hits.push_back(screen_shows_a_hit(player));
        for (const Event& event : player.match.events()) {
            if (event.kind == EventKind::player_hit && event.player == own) {
                ASSERT_TRUE(shown_hits.at(player.agreed - 1)) << tick;
                ++hits;
            }
        }
    }
    EXPECT_GE(hits, 5);
    EXPECT_GT(player.prediction.counters().hits_in_simulation_only, 0);
    EXPECT_EQ(player.prediction.counters().unseen_damage, 0);
}

TEST(Prediction, LetsTheAutopilotWinFromAnySeatDespiteTheDelay) {
    DelayedPlayer player{battlefield()};
    for (int tick = 0; tick < 10'000 && player.match.state().run.outcome == RunOutcome::playing; ++tick) {
        player.step(autopilot_input(player.match.state(), player.match.rules(), player.prediction.outlook()));
    }
    EXPECT_EQ(player.match.state().run.outcome, RunOutcome::victory);
}

TEST(RoomInputs, EveryCommandSurvivesThePacking) {
    const PlayerInput input{
        .move_x = -3,
        .aim = 999,
        .focus = true,
        .commands = {true, true, Vec2q{1, 2}, 3, true, ObjectKind::effect, ObjectId{4, 5, ObjectKind::effect}},
        .touched = false};
    ByteWriter writer;
    write_input(writer, input);
    EXPECT_EQ(writer.bytes().size(), max_packed_input_bytes);
    ByteReader reader{writer.bytes()};
    EXPECT_EQ(read_input(reader), input);
    EXPECT_TRUE(reader.finished());
}

TEST(RoomInputs, ASubstitutedInputKeepsItsMoveAndVouchesForNoHit) {
    AgreedTick tick;
    tick.seats[0] = seated({.move_x = 50, .touched = true});
    const Match match = start_match();
    EXPECT_TRUE(to_tick_inputs(tick, match.state())[0].touched);
    tick.seats[0].substituted = true;
    EXPECT_EQ(to_tick_inputs(tick, match.state())[0], (PlayerInput{.move_x = 50, .touched = false}));
}

TEST(RoomInputs, OnlyTheSeatsSayWhoJoinsAndLeavesWhateverBytesAPeerSends) {
    Match match = start_match({.bullets = {.limit_bullets = 2000}});
    Random random;
    for (int number = 0; number < 1500; ++number) {
        AgreedTick tick;
        const bool is_in = number / 100 % 2 == 0;
        tick.seats[0] = seated({});
        tick.seats[3].presence = is_in ? Presence::present : Presence::empty;
        for (Bytes* const bytes : {&tick.seats[3].input.held, &tick.seats[3].input.once}) {
            bytes->resize(5 + random.below(2) * random.below(12));
            std::ranges::generate(*bytes, [&] { return static_cast<std::byte>(random.next()); });
        }
        match.tick_exactly(to_tick_inputs(tick, match.state()));
        ASSERT_EQ(party_size(match.state()), is_in ? 2 : 1);
        ASSERT_FALSE(match.state().storm.active());
    }
}

}  // namespace
}  // namespace hail::test
