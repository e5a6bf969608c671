#include "hail/cook/recipe.hpp"

#include "cooking.hpp"
#include "hail/cook/sites.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

namespace hail::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Result<Recipe> read(const ScratchFolder& folder, std::string_view text, std::optional<int> size = {}) {
    return read_recipe({folder.write("r.toml", text), assets(), size});
}

std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

TEST(Recipe, EveryKeyOfVersionOneIsRead) {
    const Recipe recipe = read_recipe({fixture("version_1.toml"), assets()}).value();
    EXPECT_EQ(recipe.name, "Crag");
    EXPECT_EQ(recipe.seed, 3);
    EXPECT_EQ(recipe.sea_level_m, 12.5F);
    EXPECT_EQ(recipe.start_m, glm::vec2(-120, 140));
    EXPECT_EQ(recipe.grid, (TileGrid{{-2, -1}, 5, 3, 200}));
    EXPECT_EQ(recipe.tile_shape.max_props, 300);
    EXPECT_EQ(recipe.regions.at(0).path_m.size(), 2);
    EXPECT_EQ(recipe.scatter.at(0).biomes, 1U << static_cast<unsigned>(Biome::mesa));
    EXPECT_EQ(recipe.models.at(recipe.landmarks.at(0).model).filename(), "ring.obj");
    EXPECT_EQ(recipe.encounters.at(0).drones, 3);
}

TEST(Recipe, AFaultNamesItsLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"\nsead = 1", "r.toml:2: 'sead' is not a key here; use version, name, seed"},
        {"version = 2\nnew_key = 1", "r.toml:1: 'version' is 2, and this Hailfield reads 1"},
        {"seed = 1.5", "'seed' must be a whole number"},
        {"seed = 9223372036854775807", "outside the range 0 to 4294967295"},
        {"", "r.toml: is empty"},
        {"name = ", "r.toml:1: is not TOML"},
        {"sea_level = \"3 m\"", "'sea_level' must be a number"},
        {"sea_level = nan", "'sea_level' is nan, outside the range"},
        {"start = [1, 2, 3]", "'start' must be two numbers"},
        {"start = [5000, 0]", "'start' lies outside the world"},
        {"sectors = 5", "'sectors' must be a table"},
        {"[sectors]\ncount = 161", "r.toml:2: 'count' does not fit: the world is 32200 m across"},
        {"[sectors]\ncount = 2.5", "'count' must be in whole sectors"},
        {"[sectors]\nfirst = [0, 0]", "r.toml:1: 'count' is missing"},
        {"[tiles]\ncells = 48", "'cells' is 48, which is not a power of two"},
        {"[stock]\nencounter_spacing = 1", "must be at least 200 metres"},
        {"[heights]\nimage = \"gone.png\"", "gone.png: cannot be read"},
        {"[heights]\nimage = \"r.toml\"", "is not a PNG"},
        {"[region]\nbiome = \"moor\"", "write [[region]]"},
        {"[[region]]\nbiome = \"Moor\"", "r.toml:2: 'biome' must be one of \"moor\""},
        {"[[region]]\nat = []", "'at' must be two numbers"},
        {"[[scatter]]\nmodle = \"pine\"", "r.toml:2: 'modle' is not a key here"},
        {"[[scatter]]\nmodel = \"oak\"", "names no stock model"},
        {"[[scatter]]\nmodel = \"oak.glb\"", "oak.glb, and there is no such file"},
        {"[[scatter]]\nscale = [2, 1]", "the least scale first"},
        {"[[encounter]]\nat = [0, 0]\nenemies = { dragon = 1 }", "r.toml:3: 'dragon' is not a key here; use turret"},
        {repeated("[[region]]\n", 257), "occurs 257 times, and the limit is 256"},
        {repeated("a.", 100'000) + "a = 1", "limit on nested keys"},
        {"a = " + repeated("[", 100'000), "is not TOML"},
        {repeated("#", 300'000), "the limit is 262144"},
    };
    const ScratchFolder folder;
    for (const auto& [text, expected] : cases) {
        EXPECT_THAT(message_of(read(folder, text)), HasSubstr(expected)) << text.substr(0, 80);
    }
}

TEST(Recipe, WindowsTextAndPathsWork) {
    const ScratchFolder folder;
    fs::create_directory(folder / "höhe 1");
    fs::copy(fixture("ramp_8_bit.png"), folder / "höhe 1/a.png");
    const auto recipe = read(folder, "\xEF\xBB\xBFname = \"Île\"\r\n[heights]\r\nimage = 'höhe 1\\a.png'\r\n");
    ASSERT_TRUE(recipe) << message_of(recipe);
    EXPECT_EQ(recipe->name, "Île");
}

TEST(Recipe, SizeReplacesTheBoundsAndDropsWhatLiesOutside) {
    const Recipe recipe = read_recipe({fixture("version_1.toml"), assets(), 1}).value();
    EXPECT_EQ(recipe.grid, (TileGrid{{0, 0}, 1, 1, 200}));
    EXPECT_EQ(recipe.start_m, glm::vec2(0, 0));
    EXPECT_EQ(recipe.landmarks.size(), 1);
    EXPECT_TRUE(recipe.encounters.empty());
    for (const int size : {0, -3, 161, INT32_MIN, INT32_MAX}) {
        EXPECT_THAT(message_of(read_recipe({fixture("version_1.toml"), assets(), size})), HasSubstr("--size: "));
    }
}

TEST(SourceStamp, ChangesWithTheRecipeTheFilesThatItNamesAndTheSize) {
    const ScratchFolder folder;
    const auto stamp = [&](std::string_view seed, std::string_view model, std::optional<int> size = {}) {
        std::ignore = folder.write("a.obj", model);
        const auto text = fmt::format("seed = {}\n[[landmark]]\nmodel = 'a.obj'\nat = [0, 0]", seed);
        return source_stamp({folder.write("r.toml", text), assets(), size}).value();
    };
    const std::uint64_t first = stamp("1", "v 0 0 0");
    EXPECT_EQ(first, stamp("1", "v 0 0 0"));
    EXPECT_NE(first, stamp("2", "v 0 0 0"));
    EXPECT_NE(first, stamp("1", "v 0 0 1"));
    EXPECT_NE(first, stamp("1", "v 0 0 0", 3));
}

TEST(HeightMap, KeepsEveryBitAndPutsRowZeroInTheNorth) {
    // Each ramp rises by 10 a column and 1 a row.
    for (const auto& [name, first] : {std::pair{"ramp_16_bit.png", 1000.0F}, std::pair{"ramp_8_bit.png", 100.0F}}) {
        const HeightMap map = read_height_map({fixture(name), 0.5F, {800, 200}}, {0, 0}).value();
        EXPECT_FLOAT_EQ(map.height_m({-400, -100}), first / 2);
        EXPECT_FLOAT_EQ(map.height_m({400, -100}), (first + 80) / 2);
        EXPECT_FLOAT_EQ(map.height_m({-400, 100}), (first + 4) / 2);
        EXPECT_FLOAT_EQ(map.height_m({25, 25}), (first + 42.5F + 2.5F) / 2);
    }
}

TEST(HeightMap, OneThatIsTooHighOrCutShortIsRefused) {
    EXPECT_THAT(message_of(read_height_map({fixture("ramp_16_bit.png"), 100, {800, 200}}, {})),
                HasSubstr("lower metres_per_unit"));
    const ScratchFolder folder;
    fs::copy(fixture("ramp_16_bit.png"), folder / "cut.png");
    fs::resize_file(folder / "cut.png", 50);
    EXPECT_THAT(message_of(read_height_map({folder / "cut.png", 1, {800, 200}}, {})), HasSubstr("cut.png: is damaged"));
}

TEST(BuiltInWorlds, HaveASafeStartAndFightsOnDryLand) {
    for (const char* name : {"worlds/classic.toml", "worlds/expanse.toml"}) {
        const Recipe recipe = read_recipe({assets() / name, assets()}).value();
        const Landscape landscape{recipe, std::nullopt};
        const Sites sites = choose_sites(recipe, landscape);
        EXPECT_EQ(sites.encounters.at(0).at_m, glm::vec2(0, -260));
        for (const PlacedEncounter& encounter : sites.encounters) {
            EXPECT_GE(glm::distance(encounter.at_m, recipe.start_m), 250) << name;
            EXPECT_GT(landscape.at(encounter.at_m).height_m, landscape.sea_level_m()) << name;
        }
    }
}

TEST(StockSites, GiveABareRecipeFightsLandmarksAndAFewWardens) {
    const ScratchFolder folder;
    const Recipe recipe = read(folder, "version = 1", 41).value();
    const Sites sites = choose_sites(recipe, Landscape{recipe, std::nullopt});
    EXPECT_GT(sites.encounters.size(), 100);
    EXPECT_GT(sites.landmarks.size(), 15);
    EXPECT_EQ(std::ranges::count(sites.encounters, 1, &PlacedEncounter::wardens), 5);
}

}  // namespace
}  // namespace hail::test
