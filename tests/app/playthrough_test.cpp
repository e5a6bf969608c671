#include "hail/app/playthrough.hpp"

#include "support/arenas.hpp"
#include "support/programs.hpp"
#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

namespace hail {
namespace {

TEST(Playthrough, AReplayThatEndsWithANewRunHasNoTickMore) {
    const test::ScratchFolder folder;
    const test::ScopedVariable data_home{"XDG_DATA_HOME", folder.path().string()};
    const WorldIndex world = test::empty_world(3);
    Notices notices;
    const auto open = [&](const PlayOptions& options) {
        return Playthrough::open({options, world, "test", notices}, StoredGame::read(options).value()).value();
    };

    const PlayOptions recording{.record = folder / "run.replay"};
    const auto played = open(recording);
    ASSERT_TRUE(played->tick({.move_x = 127}));
    ASSERT_TRUE(played->start(Difficulty::easy, std::nullopt));
    ASSERT_TRUE(played->write_outputs());

    const PlayOptions replaying{.replay = recording.record};
    const auto replayed = open(replaying);
    while (!replayed->finished()) {
        ASSERT_TRUE(replayed->tick({}));
    }
    EXPECT_EQ(replayed->ticks_run(), 1);
    EXPECT_EQ(replayed->match().hash(), played->match().hash());
}

}  // namespace
}  // namespace hail
