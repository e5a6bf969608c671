// The streamer with its jobs stepped by hand. In every test the sink also checks that no memory is reused early.

#include "hail/core/random.hpp"
#include "hail/core/trigonometry.hpp"
#include "stream/stream_rig.hpp"
#include "support/allocation_counter.hpp"

#include <gmock/gmock.h>
#include <malloc.h>

namespace hail::test {
namespace {

using Kind = StreamEvent::Kind;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

std::vector<SectorCoord> sectors_between(SectorCoord north_west, SectorCoord south_east) {
    std::vector<SectorCoord> sectors;
    for (std::int32_t x = north_west.x; x <= south_east.x; ++x) {
        for (std::int32_t y = north_west.y; y <= south_east.y; ++y) {
            sectors.push_back({x, y});
        }
    }
    return sectors;
}

TEST(Selection, LoadDistanceIsASquareOfSectorsAndChangesLive) {
    Rig rig{{.grid = square_world(5), .stream = {.load_distance = 1}}};
    rig.settle_at(at(0, 0));
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({-1, -1}, {1, 1}));
    for (const std::int32_t distance : {2, 1, 0}) {
        rig.streamer->set_load_distance(distance);
        EXPECT_FALSE(rig.streamer->settled());
        rig.settle_at(at(0, 0));
        EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({-distance, -distance}, {distance, distance}));
    }
    EXPECT_EQ(rig.streamer->counters().sector_loads, 25);
    EXPECT_EQ(rig.streamer->counters().sector_unloads, 24);
}

TEST(Selection, LoadDistanceIsClamped) {
    const Rig rig{{.stream = {.load_distance = -1}}};
    EXPECT_EQ(rig.streamer->load_distance(), 0);
    rig.streamer->set_load_distance(1000);
    EXPECT_EQ(rig.streamer->load_distance(), 32);
}

TEST(Selection, IsClippedToTheWorld) {
    Rig rig{{.grid = square_world(5), .stream = {.load_distance = 1}}};
    rig.settle_at(at(-400, 400));
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({-2, 1}, {-1, 2}));
    rig.settle_at(at(-5000, 9000));
    EXPECT_THAT(rig.streamer->resident_sectors(), IsEmpty());
    EXPECT_TRUE(rig.covers_every_sector_once());
}

TEST(Selection, MarginAddsNothingAtTheStartOrAfterLoweringTheDistance) {
    Rig rig;
    rig.settle_at(at(99, 99));
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({-2, -2}, {2, 2}));
    rig.settle_at(at(101, 99));
    rig.streamer->set_load_distance(1);
    rig.settle_at(at(101, 99));
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({0, -1}, {2, 1}));
}

TEST(Selection, ReachesTheHorizonWithFewTilesEachAfterItsParent) {
    const TileGrid grid = square_world(41);
    for (std::int32_t sector = 10; sector < 30; ++sector) {
        const TileSelection selection = select_tiles(grid, {sector, 20, sector, 20}, 2, no_limit);
        EXPECT_GE(selection.tiles.size(), 100);
        EXPECT_LE(selection.tiles.size(), 130);
        std::set<TileKey> earlier{grid.root().parent()};
        for (const TileKey key : selection.tiles) {
            EXPECT_TRUE(earlier.contains(key.parent())) << grid.name_of(key);
            earlier.insert(key);
        }
    }
}

TEST(Selection, NearSectorsLoadBeforeFarOnes) {
    Rig rig;
    rig.settle_at(at(0, 0));
    std::vector<std::int32_t> rings;
    for (const TileKey key : rig.keys_of(Kind::loaded)) {
        if (const SectorCoord sector = rig.grid.sector_of(key); key.level == 0) {
            rings.push_back(std::max(std::abs(sector.x), std::abs(sector.y)));
        }
    }
    EXPECT_EQ(rings.size(), 25);
    EXPECT_TRUE(std::ranges::is_sorted(rings));
}

TEST(Selection, TheFarthestLoseDetailWhenSlotsRunOut) {
    Rig rig{{.stream = {.load_distance = 32}, .slots = 120}};
    rig.settle_at(at(0, 0));
    EXPECT_TRUE(rig.streamer->over_budget());
    EXPECT_EQ(rig.streamer->counters().slots_used, 120);
    EXPECT_THAT(rig.streamer->resident_sectors(), testing::IsSupersetOf(sectors_between({-3, -3}, {3, 3})));
    EXPECT_THAT(rig.streamer->resident_sectors(), testing::IsSubsetOf(sectors_between({-4, -4}, {4, 4})));

    rig.settle_at(at(3000, -3000));  // Every slot is taken, and must be given up first.
    EXPECT_FALSE(rig.streamer->player_sector_is_coarse());
    rig.streamer->set_load_distance(1);
    rig.frame();
    EXPECT_FALSE(rig.streamer->over_budget());
}

/// Crosses the border at x = 100 m two hundred times, and returns how often the most read tile was read.
int most_reads_when_weaving(Rig& rig, std::int32_t southward_step_m) {
    for (std::int32_t step = 0; step < 200; ++step) {
        rig.player = at(step % 2 == 0 ? 60 : 140, step * southward_step_m);
        rig.run_frames(5);
    }
    int most = 0;
    for (std::uint32_t index = 0; index < rig.grid.tile_count(); ++index) {
        most = std::max(most, rig.source.reads_of(rig.grid.key_at(index)));
    }
    return most;
}

TEST(Streamer, WeavingAlongABorderLoadsNothingTwice) {
    Rig travelling;
    EXPECT_EQ(most_reads_when_weaving(travelling, 5), 1);
    Rig short_of_slots{{.slots = 60}};
    EXPECT_EQ(most_reads_when_weaving(short_of_slots, 0), 1);
    Rig without_a_margin{{.stream = {.margin_m = 0}}};
    EXPECT_GT(most_reads_when_weaving(without_a_margin, 0), 10);
}

TEST(Streamer, EvictsOnceThePlayerIsPastTheMargin) {
    Rig rig{{.stream = {.load_distance = 1, .margin_m = 50}}};
    rig.settle_at(at(0, 0));
    rig.settle_at(at(149, 0));
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({-1, -1}, {2, 1}));
    rig.settle_at(at(150, 0));
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({0, -1}, {2, 1}));
}

TEST(Streamer, TeleportShowsGroundAtOnceAndDetailAfter) {
    Rig rig{{.grid = {{-250, -250}, 500, 500, 64}}};
    EXPECT_TRUE(rig.streamer->has_hole());
    rig.settle_at(rig.grid.bounds().min);
    rig.player = rig.grid.bounds().max;
    rig.frame();
    EXPECT_TRUE(rig.covers_every_sector_once());
    EXPECT_FALSE(rig.streamer->has_hole());
    EXPECT_TRUE(rig.streamer->player_sector_is_coarse());
    rig.settle_at(rig.player);
    EXPECT_FALSE(rig.streamer->player_sector_is_coarse());
    EXPECT_EQ(rig.streamer->resident_sectors(), sectors_between({247, 247}, {249, 249}));
}

TEST(Streamer, ATilePassesThroughEveryStateInTurn) {
    Rig rig{{.grid = square_world(5), .stream = {.load_distance = 0, .max_loads = 1}}};
    std::vector<TileState> states{rig.streamer->state(rig.sector(0, 0))};
    for (int frame = 0; frame < 200; ++frame) {
        rig.player = at(frame < 100 ? 0 : 400, 0);
        rig.run_frames(1, frame % 3 == 0 ? no_limit : 0);
        states.push_back(rig.streamer->state(rig.sector(0, 0)));
    }
    states.erase(std::ranges::unique(states).begin(), states.end());
    using enum TileState;
    EXPECT_THAT(states, ElementsAre(absent, queued, reading, uploading, resident, retiring, absent));
}

TEST(Streamer, LeavingCancelsAReadThatHasNotBegun) {
    Rig rig;
    rig.run_until([&] { return rig.streamer->state(rig.sector(0, 0)) == TileState::reading; });
    rig.player = at(3000, 0);
    rig.frame();
    rig.settle_at(rig.player);
    EXPECT_EQ(rig.source.reads_of(rig.sector(0, 0)), 0);
    EXPECT_EQ(rig.streamer->state(rig.sector(0, 0)), TileState::absent);
}

TEST(Streamer, ATileThatIsReadAndThenLeftNeverArrives) {
    Rig rig;
    rig.run_until([&] { return rig.streamer->state(rig.sector(0, 0)) == TileState::reading; });
    rig.jobs.run_all();
    rig.settle_at(at(3000, 0));
    EXPECT_EQ(rig.source.reads_of(rig.sector(0, 0)), 1);
    EXPECT_THAT(rig.keys_of(Kind::loaded), Not(Contains(rig.sector(0, 0))));
}

TEST(Streamer, ACancelledTileIsReadAfterAllIfThePlayerReturns) {
    Rig rig;
    rig.run_until([&] { return rig.streamer->state(rig.sector(0, 0)) == TileState::reading; });
    rig.player = at(3000, 0);
    rig.frame();
    rig.settle_at(at(0, 0));  // The job runs, and is skipped, before the streamer learns of the return.
    EXPECT_EQ(rig.source.reads_of(rig.sector(0, 0)), 1);
    EXPECT_EQ(rig.streamer->state(rig.sector(0, 0)), TileState::resident);
}

TEST(Streamer, UploadsStayWithinTheBudget) {
    Rig rig;
    rig.frame();
    EXPECT_FALSE(rig.streamer->upload_ready());
    rig.run_frames(3, 0);
    EXPECT_EQ(rig.streamer->counters().slots_used, 0);
    EXPECT_TRUE(rig.streamer->upload_ready());

    rig.frame(3 * tile_bytes - 1);
    EXPECT_EQ(rig.streamer->counters().uploads, 2);
    EXPECT_EQ(rig.streamer->counters().upload_bytes, 2 * tile_bytes);
    rig.frame(1);  // Less than a tile must not starve the stream.
    EXPECT_EQ(rig.streamer->counters().uploads, 1);
}

TEST(Streamer, MeasuresLatencyFromRequestToResidence) {
    Rig rig{{.grid = square_world(1)}};
    for (int frame = 0; frame < 4; ++frame) {
        rig.frame();
    }
    rig.run_frames(1);
    EXPECT_EQ(rig.streamer->counters().latency.count(), 1);
    EXPECT_EQ(rig.streamer->counters().latency.max_ms(), 4 * Rig::frame_ms);
}

TEST(Streamer, TellsSubscribersOfEachSectorEnteredLoadedAndUnloaded) {
    Rig rig{{.grid = square_world(5), .stream = {.load_distance = 0}}};
    rig.streamer->subscribe([&](const StreamEvent& event) {
        EXPECT_TRUE(event.kind != Kind::loaded || rig.streamer->state(event.key) == TileState::resident);
    });
    rig.settle_at(at(0, 0));
    rig.settle_at(at(99, 0));
    rig.settle_at(at(-200, 400));
    EXPECT_THAT(rig.keys_of(Kind::entered), ElementsAre(rig.sector(0, 0), rig.sector(-1, 2)));
    EXPECT_THAT(rig.keys_of(Kind::unloaded), ElementsAre(rig.sector(0, 0)));
    EXPECT_EQ(rig.keys_of(Kind::loaded).back(), rig.sector(-1, 2));
    EXPECT_EQ(rig.streamer->player_sector(), (SectorCoord{-1, 2}));
}

TEST(Streamer, StartLoadsTheTopLevels) {
    Rig rig;
    ASSERT_TRUE(rig.start());
    EXPECT_EQ(rig.streamer->state({4, 2, 2}), TileState::resident);
    EXPECT_TRUE(rig.covers_every_sector_once());
}

TEST(Streamer, AJobThatOutlivesTheStreamerDoesNothing) {
    Rig rig;
    rig.frame();
    rig.streamer.reset();
    ASSERT_GT(rig.jobs.waiting(), 0);
    rig.jobs.run_all();
    EXPECT_EQ(rig.source.total_reads(), 0);
}

TEST(Failure, OfTheRootFailsTheStart) {
    Rig rig;
    rig.source.set_broken(rig.grid.root(), true);
    const Result<void> started = rig.start();
    ASSERT_FALSE(started);
    EXPECT_EQ(started.error().message(), "Level6_0_0: is broken");
}

TEST(Failure, LeavesASectorCoarseIsReportedOnceAndIsRetriedEverMoreRarely) {
    Rig rig{{.stream = {.first_retry_ms = 1000}}};
    const TileKey broken = rig.sector(0, 0);
    rig.source.set_broken(broken, true);
    rig.settle_at(at(0, 0));
    EXPECT_EQ(rig.streamer->state(broken), TileState::failed);
    EXPECT_TRUE(rig.streamer->player_sector_is_coarse());
    EXPECT_TRUE(rig.covers_every_sector_once());

    rig.run_frames(1000);  // Ten seconds hold the retries after one, three and seven.
    EXPECT_EQ(rig.source.reads_of(broken), 4);
    rig.settle_at(at(3000, 0));
    rig.settle_at(at(0, 0));
    EXPECT_EQ(rig.streamer->counters().failed, 1);
    EXPECT_THAT(rig.keys_of(Kind::failed), ElementsAre(broken));
    EXPECT_EQ(std::ranges::find(rig.events, Kind::failed, &StreamEvent::kind)->error.subject, "Sector_0_0");

    rig.source.set_broken(broken, false);
    rig.now_ms += 32'000;
    rig.settle_at(at(0, 0));
    EXPECT_FALSE(rig.streamer->player_sector_is_coarse());
}

TEST(Failure, OfACoarseTileDoesNotHideTheDetailUnderIt) {
    Rig rig;
    rig.source.set_broken(rig.sector(0, 0).parent().parent(), true);
    rig.settle_at(at(0, 0));
    EXPECT_FALSE(rig.streamer->player_sector_is_coarse());
    EXPECT_TRUE(rig.covers_every_sector_once());
}

TEST(Memory, AnUpdateThatChangesNothingAllocatesNothing) {
    Rig rig;
    rig.settle_at(at(0, 0));
    const std::uint64_t before = allocations_so_far();
    for (std::int32_t x_m = -90; x_m <= 90; ++x_m) {
        rig.streamer->update(at(x_m, 0), rig.now_ms, no_limit);
    }
    EXPECT_EQ(allocations_so_far(), before);
    rig.streamer->update(at(200, 0), rig.now_ms, no_limit);
    EXPECT_GT(allocations_so_far(), before);
}

std::size_t heap_bytes() { return mallinfo2().uordblks + mallinfo2().hblkhd; }

TEST(Memory, StaysFlatOverLaps) {
    const std::size_t without_rig = heap_bytes();
    Rig rig;
    if (heap_bytes() == without_rig) {
        GTEST_SKIP() << "a sanitizer has replaced the heap that this test measures";
    }
    rig.records_events = false;
    const auto fly_laps = [&](int laps) {
        for (int step = 0; step < laps * 256; ++step) {
            rig.player = from_bearing(static_cast<Angle>(step * 256), metres(3000));
            rig.run_frames(1);
        }
        rig.settle_at(at(0, 0));
        return std::pair{heap_bytes(), rig.streamer->counters().slots_used};
    };
    const auto [early_bytes, early_slots] = fly_laps(3);
    const auto [late_bytes, late_slots] = fly_laps(60);
    EXPECT_GT(rig.streamer->counters().sector_loads, 20'000);
    EXPECT_EQ(late_slots, early_slots);
    EXPECT_LT(late_bytes, early_bytes + 10'000);  // The allocator's caches vary, but this is under a byte a load.
}

RigSettings random_settings(Random& random) {
    RigSettings settings;
    settings.grid = {.first = {-10, -10}, .sector_size_m = 100};
    settings.grid.columns = random.between(1, 24);
    settings.grid.rows = random.between(1, 24);
    settings.stream.max_loads = 1 + random.below(8);
    settings.stream.margin_m = random.between(0, 150);
    settings.stream.first_retry_ms = 100;
    settings.slots = 1 + random.below(150);
    settings.cells = 1 + random.below(6);
    return settings;
}

/// Moves, teleports, changes the distance or breaks a tile; then runs some jobs, in any order, and one frame.
void random_frame(Rig& rig, Random& random) {
    const auto offset = [&](std::int32_t reach_m) { return random.between(-reach_m, reach_m) * one_q16; };
    const TileKey key = rig.grid.key_at(random.below(rig.grid.tile_count()));
    switch (random.below(30)) {
        case 0: rig.player = {offset(1500), offset(1500)}; break;
        case 1: rig.streamer->set_load_distance(random.between(0, 5)); break;
        case 2: rig.source.set_broken(key, key != rig.grid.root()); break;
        default: rig.player = rig.player + Vec2q{offset(30), offset(30)};
    }
    while (rig.jobs.waiting() > 0 && random.below(4) != 0) {
        rig.jobs.run(random.below(static_cast<std::uint32_t>(rig.jobs.waiting())));
    }
    rig.frame(random.below(6 * tile_bytes));
}

TEST(DrawList, CoversEverySectorOnceWhateverHappens) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        SCOPED_TRACE(seed);
        Random random{seed};
        Rig rig{random_settings(random)};
        while (rig.streamer->state(rig.grid.root()) != TileState::resident) {
            ASSERT_EQ(rig.streamer->has_hole(), !rig.covers_every_sector_once());
            random_frame(rig, random);
        }
        for (int frame = 0; frame < 300; ++frame) {
            random_frame(rig, random);
            ASSERT_TRUE(rig.covers_every_sector_once());
            ASSERT_FALSE(rig.streamer->has_hole());
        }
        rig.settle_at(rig.player);
        const std::size_t resident = rig.keys_of(Kind::loaded).size() - rig.keys_of(Kind::unloaded).size();
        ASSERT_EQ(rig.streamer->counters().slots_used, resident);
    }
}

}  // namespace
}  // namespace hail::test
