// The arithmetic on which every state hash rests. Golden values must hold under every compiler and processor.

#include "hail/core/random.hpp"
#include "hail/core/tile_grid.hpp"
#include "hail/core/trigonometry.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <set>

namespace hail {
namespace {

using testing::HasSubstr;

constexpr std::int32_t lowest = std::numeric_limits<std::int32_t>::min();
constexpr std::int32_t highest = std::numeric_limits<std::int32_t>::max();
constexpr double radians_per_unit = 2 * std::numbers::pi / full_turn;

/// Of any length from one unit to the most that fits.
Vec2q random_vector(Random& random) {
    const std::uint32_t shift = random.below(31);
    return {static_cast<std::int32_t>(random.next()) >> shift, static_cast<std::int32_t>(random.next()) >> shift};
}

TEST(Trigonometry, SineAndCosineAreWithinOneUnitAtEveryAngle) {
    for (std::int32_t angle = 0; angle < full_turn; ++angle) {
        ASSERT_NEAR(sin_q16(static_cast<Angle>(angle)), one_q16 * std::sin(angle * radians_per_unit), 1) << angle;
        ASSERT_NEAR(cos_q16(static_cast<Angle>(angle)), one_q16 * std::cos(angle * radians_per_unit), 1) << angle;
    }
}

TEST(Trigonometry, BearingsRunClockwiseFromNorth) {
    const std::array<Vec2q, 4> compass{{{0, -one_q16}, {one_q16, 0}, {0, one_q16}, {-one_q16, 0}}};
    for (int point = 0; point < 4; ++point) {
        const auto bearing = static_cast<Angle>(point * quarter_turn);
        EXPECT_EQ(from_bearing(bearing, one_q16), compass[point]);
        EXPECT_EQ(bearing_of(compass[point]), bearing);
        EXPECT_EQ(rotate(compass[0], bearing), compass[point]);
    }
    EXPECT_EQ(bearing_of({}), 0);
    EXPECT_EQ(bearing_of({lowest, lowest}), degrees(-45));
    EXPECT_EQ(turn_between(degrees(315), degrees(45)), quarter_turn);
    EXPECT_EQ(turn_between(degrees(45), degrees(315)), -quarter_turn);
}

TEST(Trigonometry, BearingIsWithinOneUnitAtAnyLength) {
    Random random{1};
    for (int i = 0; i < 20'000; ++i) {
        if (const Vec2q v = random_vector(random); v != Vec2q{}) {
            const double exact = std::atan2(v.x, -static_cast<double>(v.z)) / radians_per_unit;
            ASSERT_NEAR(std::remainder(bearing_of(v) - exact, full_turn), 0, 1.01) << v.x << ", " << v.z;
        }
    }
}

TEST(Trigonometry, GivesTheGoldenValues) {
    std::uint64_t hash = 0;
    Random random{2};
    for (std::int32_t turn = 0; turn < full_turn; ++turn) {
        const Vec2q v = scale_q16(random_vector(random), one_q16 / 2);
        const Vec2q turned = rotate(v, static_cast<Angle>(turn));
        for (const std::int64_t value : std::initializer_list<std::int64_t>{
                 sin_q16(static_cast<Angle>(turn)), bearing_of(v), turned.x, turned.z, length_q16(v)}) {
            hash = hash_combine(hash, value);
        }
    }
    EXPECT_EQ(hash, 0xFAF1DE908C3DA74CU);
}

TEST(Trigonometry, SquareRootRoundsDownUpToTheLargestValue) {
    for (const std::uint64_t root : {1U, 2U, 3U, 181U, 65'535U, 65'536U, 3'037'000'499U, 0xFFFF'FFFFU}) {
        EXPECT_EQ(integer_sqrt(root * root - 1), root - 1);
        EXPECT_EQ(integer_sqrt(root * root), root);
        EXPECT_EQ(integer_sqrt(root * root + 2 * root), root);
    }
    EXPECT_EQ(length_q16({metres(-3), metres(4)}), metres(5));
    EXPECT_EQ(length_q16({lowest, lowest}), 3'037'000'499);
}

TEST(Fixed, RoundsTowardsMinusInfinity) {
    EXPECT_EQ(multiply_q16(1, one_q16 / 2), 0);
    EXPECT_EQ(multiply_q16(-1, one_q16 / 2), -1);
    EXPECT_EQ(floor_divide(7, 2), 3);
    EXPECT_EQ(floor_divide(-7, 2), -4);
    EXPECT_EQ(floor_divide(-8, 2), -4);
}

TEST(Fixed, HoldsAtTheEndsOfItsRange) {
    EXPECT_EQ(multiply_q16(lowest, one_q16), lowest);
    EXPECT_EQ(multiply_q16(highest, one_q16), highest);
    EXPECT_EQ(to_metres(to_q16(-32'767)), -32'767);
    EXPECT_EQ(offset_m(highest, lowest), 65'536.0F);
    EXPECT_EQ(offset_m(metres(13'000) + 1, metres(13'000)), 1.0F / 65'536);
}

TEST(Fixed, WithinIsExactAndNeverOverflows) {
    EXPECT_TRUE(within({}, {metres(3000), metres(4000)}, metres(5000)));
    EXPECT_FALSE(within({}, {metres(3000), metres(4000)}, metres(5000) - 1));
    EXPECT_FALSE(within({lowest, lowest}, {highest, highest}, highest));
    EXPECT_FALSE(within({}, {highest, highest}, highest));
    EXPECT_TRUE(within({}, {highest, 0}, highest));
}

TEST(Random, IsSplitMix64) {
    Random random;
    EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
    EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
    EXPECT_EQ(random.next(), 0x06C45D188009454FU);
}

TEST(Random, DrawsFillTheirRangeAndStayInIt) {
    Random random;
    std::set<std::int32_t> seen;
    for (int i = 0; i < 1000; ++i) {
        seen.insert(random.between(-2, 1));
        seen.insert(random.between(highest - 1, highest));
        ASSERT_NEAR(random.uniform(3, 5), 4, 1);
    }
    EXPECT_THAT(seen, testing::ElementsAre(-2, -1, 0, 1, highest - 1, highest));
}

TEST(Hash, DependsOnOrderAndIsXxh3ForBytes) {
    EXPECT_NE(hash_combine(hash_combine(0, 1), 2), hash_combine(hash_combine(0, 2), 1));
    EXPECT_EQ(checksum({}), 0x2D06800538D394C2U);
}

constexpr TileGrid classic{{-2, -2}, 5, 5, 200};

TEST(TileGrid, SectorsAreCentredOnMultiplesOfTheirSize) {
    EXPECT_EQ(classic.sector_at({metres(-100), metres(100) - 1}), (SectorCoord{0, 0}));
    EXPECT_EQ(classic.sector_at({metres(-100) - 1, metres(100)}), (SectorCoord{-1, 1}));
    EXPECT_EQ(classic.sector_at({lowest, highest}), (SectorCoord{-164, 164}));
    EXPECT_EQ(classic.name_of(classic.key_of({-2, 1})), "Sector_-2_1");
    EXPECT_EQ(classic.name_of(classic.root()), "Level3_0_0");
}

TEST(TileGrid, BoundsAreExactlyItsSectors) {
    for (const TileGrid grid : {classic, TileGrid{{3, -7}, 2, 9, 17}, TileGrid{{-250, -250}, 500, 500, 64}}) {
        const Box2q bounds = grid.bounds();
        const auto holds = [&](Vec2q position) { return grid.contains(grid.key_of(grid.sector_at(position))); };
        EXPECT_TRUE(holds(bounds.min) && holds(bounds.max));
        EXPECT_FALSE(holds(bounds.min - Vec2q{1, 0}) || holds(bounds.min - Vec2q{0, 1}));
        EXPECT_FALSE(holds(bounds.max + Vec2q{1, 0}) || holds(bounds.max + Vec2q{0, 1}));
    }
}

TEST(TileGrid, NumbersEveryTileOnceUnderOneRoot) {
    EXPECT_EQ(classic.tile_count(), 25 + 9 + 4 + 1);
    for (const TileGrid grid : {TileGrid{}, classic, TileGrid{{}, 8, 8}, TileGrid{{}, 1, 9}, TileGrid{{}, 33, 2}}) {
        EXPECT_EQ(grid.key_at(grid.tile_count() - 1), grid.root());
        for (std::uint32_t index = 0; index + 1 < grid.tile_count(); ++index) {
            const TileKey key = grid.key_at(index);
            EXPECT_EQ(grid.index_of(key), index);
            EXPECT_TRUE(grid.contains(key.parent()));
            EXPECT_EQ(key.parent().child(key.x % 2 + 2 * (key.y % 2)), key);
        }
    }
}

TEST(TileGrid, NamesTheLimitThatIsBroken) {
    const auto verdict = [](const TileGrid& grid) {
        const Result<void> valid = grid.validate("world");
        return valid ? "valid" : valid.error().message();
    };
    EXPECT_EQ(verdict({{-80, -80}, 160, 160, 200}), "valid");
    EXPECT_THAT(verdict({{-80, -80}, 161, 1, 200}), HasSubstr("world: the world is 32200 m across"));
    EXPECT_THAT(verdict({{}, 1, 1, 15}), HasSubstr("a sector of 15 m"));
    EXPECT_THAT(verdict({{}, 0, 1, 200}), HasSubstr("0x1 sectors"));
    EXPECT_THAT(verdict({{}, 1, highest, 200}), HasSubstr("sectors is outside"));
    EXPECT_THAT(verdict({{100, 0}, 1, 1, 200}), HasSubstr("from the origin"));
    EXPECT_THAT(verdict({{highest, lowest}, 8, 8, 4000}), HasSubstr("from the origin"));
}

}  // namespace
}  // namespace hail
