// The streamer with real worker threads. Where a fault would make the main thread wait, the test would hang.

#include "hail/core/random.hpp"
#include "hail/stream/disk_throttle.hpp"
#include "stream/stream_rig.hpp"

#include <gtest/gtest.h>

namespace hail::test {
namespace {

/// Runs until a worker hangs in the read of the player's own sector, which it returns.
TileKey get_stuck(Rig& rig) {
    const TileKey stuck = rig.sector(0, 0);
    rig.source.hold(stuck);
    rig.run_until([&] { return rig.source.reads_of(stuck) == 1; });
    return stuck;
}

TEST(StuckRead, DelaysNoFrameAndHoldsNoStagingCell) {
    Rig rig{{.cells = 1, .threads = 2}};
    const TileKey stuck = get_stuck(rig);
    rig.player = at(3000, 0);
    rig.run_until([&] { return rig.streamer->state(rig.sector(15, 0)) == TileState::resident; });
    EXPECT_EQ(rig.streamer->state(stuck), TileState::reading);
    EXPECT_FALSE(rig.streamer->settled());

    rig.source.release();
    rig.settle_at(rig.player);
    EXPECT_EQ(rig.streamer->state(stuck), TileState::absent);
    EXPECT_EQ(std::ranges::count(rig.keys_of(StreamEvent::Kind::loaded), stuck), 0);
}

TEST(StuckRead, ServesThePlayerWhoLeavesAndComesBack) {
    Rig rig{{.threads = 2}};
    const TileKey stuck = get_stuck(rig);
    for (const std::int32_t x : {15, 0, 15, 0}) {
        rig.player = at(200 * x, 0);
        rig.run_until([&] { return rig.streamer->state(rig.sector(x + 2, 2)) == TileState::resident; });
    }
    EXPECT_TRUE(rig.streamer->player_sector_is_coarse());

    rig.source.release();
    rig.settle_at(rig.player);
    EXPECT_EQ(rig.source.reads_of(stuck), 1);
    EXPECT_EQ(std::ranges::count(rig.keys_of(StreamEvent::Kind::loaded), stuck), 1);
}

TEST(SlowDisk, HoldsDetailBackButNotShutdown) {
    Rig rig{{.threads = 2}};
    rig.settle_at(at(0, 0));
    const int reads = rig.source.total_reads();
    rig.streamer->set_disk_rate(1e-300);
    rig.player = at(3000, 0);
    rig.run_until([&] { return rig.source.total_reads() >= reads + 2; });
    rig.run_frames(100);
    EXPECT_EQ(rig.source.total_reads(), reads + 2);
    EXPECT_TRUE(rig.covers_every_sector_once());
    rig.streamer.reset();
}

TEST(SlowDisk, IsSharedByAllWorkers) {
    DiskThrottle disk;
    disk.set_rate(0.05);
    const Stopwatch stopwatch;
    parallel_for(4, 4, [&](std::size_t) { disk.charge(500); });
    EXPECT_GE(stopwatch.elapsed_ms(), 40);  // Only a lower bound, which no busy machine can break.
}

TEST(Threads, RestlessPlayerNeverSeesAHoleAndTheMainThreadNeverReads) {
    Rig rig{{.slots = 100, .cells = 4, .threads = 4}};
    rig.records_events = false;
    ASSERT_TRUE(rig.start());
    Random random{7};
    const StreamCounters& counters = rig.streamer->counters();
    while (counters.latency.count() < 2000) {
        rig.player.x = random.between(-2000, 2000) * one_q16;
        rig.source.set_broken(rig.sector(random.between(-10, 10), 0), random.below(2) == 0);
        rig.streamer->set_load_distance(random.between(0, 3));
        const int enough_reads = rig.source.total_reads() + random.between(1, 40);
        rig.run_until([&] { return rig.source.total_reads() >= enough_reads || rig.streamer->settled(); });
        ASSERT_TRUE(rig.covers_every_sector_once());
    }
    rig.streamer->settle(rig.player, [&] { return rig.next_frame(); });
    EXPECT_EQ(counters.sector_loads - counters.sector_unloads, rig.streamer->resident_sectors().size());
    EXPECT_FALSE(rig.source.was_read_by(std::this_thread::get_id()));
}

}  // namespace
}  // namespace hail::test
