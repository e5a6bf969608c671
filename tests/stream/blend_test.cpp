#include "stream/stream_rig.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace hail::test {
namespace {

constexpr double blend_ms = 10 * Rig::frame_ms;
constexpr float blend_step = 0.1F;

/// The level that each sector is shown at, with a fraction where a tile is part way from its parent.
std::vector<float> shown_levels(const Rig& rig) {
    std::vector<float> levels;
    for (std::int32_t index = 0; index < rig.grid.columns * rig.grid.rows; ++index) {
        const TileKey sector = rig.grid.key_at(static_cast<std::uint32_t>(index));
        auto level = static_cast<float>(rig.grid.levels());
        for (const DrawnTile& tile : rig.streamer->draw_list()) {
            if (sector.x >> tile.key.level == tile.key.x && sector.y >> tile.key.level == tile.key.y) {
                level = std::min(level, static_cast<float>(tile.key.level + 1) - tile.blend);
            }
        }
        levels.push_back(level);
    }
    return levels;
}

/// Runs until the streamer settles, and returns the most that any sector's level moved in one frame.
float largest_change_on_the_way_to(Rig& rig, Vec2q position) {
    rig.player = position;
    std::vector<float> before = shown_levels(rig);
    float largest = 0;
    for (int frame = 0; frame < 500 && (frame == 0 || !rig.streamer->settled()); ++frame) {
        rig.run_frames(1);
        EXPECT_TRUE(rig.covers_every_sector_once());
        const std::vector<float> after = shown_levels(rig);
        for (std::size_t sector = 0; sector < after.size(); ++sector) {
            largest = std::max(largest, std::abs(after[sector] - before[sector]));
        }
        before = after;
    }
    EXPECT_TRUE(rig.streamer->settled());
    EXPECT_TRUE(std::ranges::all_of(rig.streamer->draw_list(), [](const DrawnTile& tile) { return tile.blend == 1; }));
    return largest;
}

TEST(Blending, DetailComesAndGoesInSmallStepsEvenAcrossATeleport) {
    for (const std::uint32_t slots : {256U, 30U}) {
        Rig rig{{.grid = square_world(13), .stream = {.load_distance = 1}, .slots = slots}};
        rig.settle_at(at(-1100, -1100));
        EXPECT_GE(largest_change_on_the_way_to(rig, at(1100, 1100)), 1);

        rig.streamer->set_blend_ms(blend_ms);
        // One level may end in the frame in which the next begins.
        EXPECT_LE(largest_change_on_the_way_to(rig, at(-1100, -1100)), 2.01F * blend_step) << slots << " slots";
        EXPECT_FALSE(rig.streamer->player_sector_is_coarse());
    }
}

TEST(Blending, ATileThatIsWantedAgainAsItBlendsOutIsNotReadAgain) {
    Rig rig{{.grid = square_world(5), .stream = {.load_distance = 1}}};
    rig.settle_at(at(0, 0));
    rig.streamer->set_blend_ms(blend_ms);
    rig.streamer->set_load_distance(0);
    rig.run_frames(5);
    const auto leaving = std::ranges::find(rig.streamer->draw_list(), rig.sector(1, 0), &DrawnTile::key);
    ASSERT_NE(leaving, rig.streamer->draw_list().end());
    EXPECT_NEAR(leaving->blend, 0.5, 0.01);
    EXPECT_TRUE(leaving->parent_slot);

    rig.streamer->set_load_distance(1);
    EXPECT_LE(largest_change_on_the_way_to(rig, at(0, 0)), 1.01F * blend_step);
    EXPECT_EQ(rig.source->reads_of(rig.sector(1, 0)), 1);
}

}  // namespace
}  // namespace hail::test
