// Changes of level and the borders between levels, in pixels.

#include "render/stage.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace hail::test {
namespace {

constexpr float least_blend = 0.004F;

bool everywhere(TileKey /*sector*/) { return true; }
bool nowhere(TileKey /*sector*/) { return false; }
bool in_the_west(TileKey sector) { return sector.x < 2; }

void set_blend(Stage& stage, float blend, bool (*where)(TileKey sector) = everywhere) {
    for (DrawnTile& tile : stage.tiles) {
        tile.blend = tile.key.level == 0 && where(tile.key) ? blend : tile.blend;
    }
}

double mean_difference(const Picture& a, const Picture& b, int first_column = 0, int columns = picture_size.width) {
    int sum = 0;
    for (int row = 0; row < picture_size.height; ++row) {
        for (int column = first_column; column < first_column + columns; ++column) {
            const std::size_t at = static_cast<std::size_t>(row) * picture_size.width + column;
            sum += difference(a[at], b[at]);
        }
    }
    return static_cast<double>(sum) / (columns * picture_size.height);
}

/// `low` draws a halved mesh, and so blends from another surface than the rest do.
class Blend : public testing::TestWithParam<RenderQuality> {};
INSTANTIATE_TEST_SUITE_P(Picture, Blend, testing::Values(RenderQuality::low, RenderQuality::medium));

TEST_P(Blend, DetailStartsAsItsParentAndChangesInSmallSteps) {
    Stage stage{0, GetParam()};
    stage.aim({0, -150}, 260, 0, 90);
    const Picture fine = stage.draw();
    stage.cover(nowhere);
    Picture before = stage.draw();
    const double pop = mean_difference(before, fine);
    ASSERT_GT(pop, 5);

    stage.cover(everywhere);
    for (int step = 0; step <= 12; ++step) {
        set_blend(stage, std::max(static_cast<float>(step) / 12, least_blend));
        const Picture after = stage.draw();
        EXPECT_LT(mean_difference(before, after), pop / 3) << "step " << step << ", pop " << pop;
        before = after;
    }
    EXPECT_EQ(pixels_that_differ(before, fine), 0);
}

TEST_P(Blend, AlongABorderTheFinerSideBecomesTheOther) {
    Stage stage{0, GetParam()};
    stage.aim({0, -150}, 150, 0, 90);  // The border between west and east runs down the middle.
    const Picture all_fine = stage.draw();
    // Just west of the border, the picture must be what it would be if the east's ground went on across it.
    const auto seam = [&](const Picture& mixed, const Picture& all_as_the_east) {
        constexpr int column = picture_size.width / 2 - 2;
        EXPECT_LT(mean_difference(mixed, all_fine, 0, 8), mean_difference(mixed, all_as_the_east, 0, 8));
        return mean_difference(mixed, all_as_the_east, column, 2) /
               mean_difference(all_fine, all_as_the_east, column, 2);
    };

    stage.cover(nowhere);
    const Picture all_coarse = stage.draw();
    stage.cover(in_the_west);
    EXPECT_LT(seam(stage.draw(), all_coarse), 0.35);

    stage.cover(everywhere);
    set_blend(stage, 0.3F);
    const Picture all_part_way = stage.draw();
    set_blend(stage, 1, in_the_west);
    EXPECT_LT(seam(stage.draw(), all_part_way), 0.35);
}

TEST_P(Blend, NoCrackOpensPartWay) {
    Stage stage{0, GetParam()};
    stage.cover([](TileKey sector) { return (sector.x + 2 * sector.y) % 5 != 0; });
    for (DrawnTile& tile : stage.tiles) {
        tile.blend = tile.key.level == 0 ? static_cast<float>(1 + (tile.key.x * 3 + tile.key.y) % 4) / 4 : 1;
    }
    for (const float along_m : {-300.0F, -130.0F, 30.0F}) {
        for (int bearing_deg = 20; bearing_deg < 360; bearing_deg += 60) {
            stage.aim({along_m, along_m * 0.8F}, 130, static_cast<float>(bearing_deg), 36);
            ASSERT_EQ(holes_in(stage.draw()), 0) << along_m << " m, " << bearing_deg << " degrees";
        }
    }
    EXPECT_EQ(stage.gl_errors(), 0U);
}

TEST(Picture, WithFreshShadowsAFrameOwesNothingToEarlierOnes) {
    Stage stage;
    stage.aim({380, -100}, 200, 270, 30);
    const Picture first = stage.draw();
    stage.cover(nowhere);
    stage.aim({380, -100}, 200, 90, 30);
    std::ignore = stage.draw();
    stage.cover(everywhere);
    stage.aim({345, -100}, 200, 270, 30);  // Too near for the map to move.
    std::ignore = stage.draw();
    stage.aim({380, -100}, 200, 270, 30);
    EXPECT_GT(pixels_that_differ(stage.draw(), first), 0);
    stage.inputs.fresh_shadows = true;
    EXPECT_EQ(pixels_that_differ(stage.draw(), first), 0);
}

TEST(Picture, PropsGrowInAndThoseOfBothLevelsStay) {
    Stage stage{0, RenderQuality::medium, /*max_props=*/1024};
    stage.aim({0, 60}, 160, 0, 90);
    stage.inputs.tinter = [](const DrawnTile& /*tile*/, int /*quarter*/) { return GroundTint{.fill = 0xFF0000}; };
    const auto props_in_view = [&] {  // All that is not red, as white.
        Picture picture = stage.draw();
        std::ranges::transform(picture, picture.begin(),
                               [](Rgb8 pixel) { return Rgb8{pixel[0] > pixel[2] ? Rgb8{} : Rgb8{255, 255, 255}}; });
        return picture;
    };
    const Picture fine = props_in_view();
    stage.cover(nowhere);
    const Picture coarse = props_in_view();
    const int pop = pixels_that_differ(coarse, fine);
    ASSERT_GT(pop, 100);

    stage.cover(everywhere);
    Picture before = coarse;
    for (int step = 0; step <= 12; ++step) {
        set_blend(stage, std::max(static_cast<float>(step) / 12, least_blend));
        const Picture after = props_in_view();
        int shared = 0;
        int lost = 0;
        for (std::size_t at = 0; at < after.size(); ++at) {
            const bool is_shared = coarse[at][0] != 0 && fine[at][0] != 0;
            shared += is_shared ? 1 : 0;
            lost += is_shared && after[at][0] == 0 ? 1 : 0;
        }
        EXPECT_LT(lost, shared / 10) << "step " << step;
        EXPECT_LT(pixels_that_differ(before, after), step == 0 ? pop / 20 : pop / 2)
            << "step " << step << ", pop " << pop;
        before = after;
    }
}

TEST(Picture, TheDebugViewFillsAndStripesEachQuarterAsItIsTold) {
    Stage stage;
    stage.aim({100, 100}, 60, 0, 90);  // Over the middle of a sector.
    stage.inputs.tinter = [](const DrawnTile& /*tile*/, int quarter) {
        return GroundTint{.fill = quarter % 2 == 0 ? 0xFF0000U : 0x0000FFU, .stripes = quarter == 0 ? 0x00FF00U : 0U};
    };
    const Picture picture = stage.draw();
    const auto share_of = [&](int quarter, std::ptrdiff_t channel) {
        const int first = (quarter / 2 * 54 + 27) * picture_size.width + quarter % 2 * 96 + 20;
        return static_cast<int>(std::ranges::count_if(std::span{picture}.subspan(first, 50), [&](const Rgb8& pixel) {
            return std::ranges::max_element(pixel) - pixel.begin() == channel;
        }));
    };
    EXPECT_NEAR(share_of(0, 0), 30, 8);
    EXPECT_NEAR(share_of(0, 1), 20, 8);
    EXPECT_EQ(share_of(2, 0), 50);
    EXPECT_EQ(share_of(1, 2), 50);
}

}  // namespace
}  // namespace hail::test
