#include "hail/cook/recipe.hpp"

#include "cooking.hpp"
#include "hail/cook/formation.hpp"
#include "hail/cook/sites.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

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
    EXPECT_THAT(recipe.encounters.at(0).enemies,
                testing::ElementsAre(Squad{"drone", 3}, Squad{"turret", 2}, Squad{"warden", 1}));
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
        {"[[encounter]]\nat = [0, 0]\nenemies = { '' = 1 }", "r.toml:3: '' is not an enemy's name"},
        {"[[encounter]]\nenemies = { 'a\tb' = 1 }", "is not an enemy's name"},
        {"[[encounter]]\nenemies = { " + repeated("a", 65) + " = 1 }", "is not an enemy's name"},
        {"[[encounter]]\nenemies = { drone = -1 }", "outside the range 0 to 64"},
        {"[[encounter]]\nenemies = { drone = 60, wasp = 5 }", "'wasp' brings the encounter to 65 enemies"},
        {"[[encounter]]\nenemies = { warden = 1, widow = 1 }", "'widow' makes a second boss"},
        {"[[encounter]]\narena = 1", "'arena' must be true or false"},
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

TEST(Recipe, AStockBossOrTheFlagMakesAnArena) {
    const ScratchFolder folder;
    const auto arena = [&](const char* keys) {
        return read(folder, fmt::format("[[encounter]]\nat = [0, 0]\n{}", keys)).value().encounters.at(0).arena;
    };
    EXPECT_TRUE(arena("enemies = { tempest = 1 }"));
    EXPECT_TRUE(arena("enemies = { wasp_queen = 1 }\narena = true"));
    EXPECT_FALSE(arena("enemies = { wasp_queen = 1, warden = 0 }"));
    EXPECT_FALSE(arena("enemies = { tempest = 1 }\narena = false"));
}

TEST(Formation, EveryEnemyHasRoomAndTheLeaderHasTheMiddle) {
    const std::vector<std::pair<const char*, std::vector<Squad>>> cases{
        {"sentinel", {{"drone", 1}, {"lancer", 3}, {"mortar", 2}, {"sentinel", 1}, {"turret", 3}, {"weaver", 2}}},
        {"widow", {{"drone", 40}, {"mortar", 1}, {"turret", 21}, {"wasp", 1}, {"widow", 1}}},
        {"wasp", {{"drone", 30}, {"turret", 1}, {"wasp", 1}}}};
    for (const auto& [leader, squads] : cases) {
        for (const bool arena : {false, true}) {
            const Encounter encounter = draw_up({{}, squads, arena}, TileGrid{{-2, -2}, 5, 5, 200}.bounds());
            const std::vector<EncounterMember>& members = encounter.members;
            EXPECT_EQ(members.at(0).prefab, leader);
            EXPECT_EQ(members.at(0).position, encounter.centre);
            for (const Squad& squad : squads) {
                EXPECT_EQ(std::ranges::count(members, squad.prefab, &EncounterMember::prefab), squad.count);
            }
            for (const EncounterMember& member : members) {
                const auto is_near = [&](const auto& other) {
                    return within(member.position, other.position, metres(8));
                };
                EXPECT_EQ(std::ranges::count_if(members, is_near), 1) << member.prefab;
            }
        }
    }
}

std::vector<std::string> bosses_of(const Sites& sites) {
    std::vector<std::string> names;
    for (const PlacedEncounter& encounter : sites.encounters) {
        for (const Squad& squad : encounter.enemies) {
            if (role_of(squad.prefab) == Role::boss) {
                names.push_back(squad.prefab);
            }
        }
    }
    return names;
}

Sites sites_of(std::string_view text) {
    const Recipe recipe = read(ScratchFolder{}, text, 41).value();
    return choose_sites(recipe, Landscape{recipe, std::nullopt});
}

TEST(StockSites, GiveABareRecipeLandmarksAndTheFiveBossesWithRoomRoundEach) {
    const Sites sites = sites_of("version = 1");
    EXPECT_GT(sites.encounters.size(), 100);
    EXPECT_GT(sites.landmarks.size(), 15);
    EXPECT_THAT(bosses_of(sites), testing::ElementsAreArray(stock_bosses));
    for (const PlacedEncounter& one : std::span{sites.encounters}.subspan(1)) {
        for (const PlacedEncounter& other : sites.encounters) {
            if (other.arena && &one != &other) {
                EXPECT_GE(glm::distance(one.at_m, other.at_m), one.arena ? 2000 : 420);
            }
        }
    }
}

TEST(StockSites, AddNoBossToAWorldThatHasItsOwn) {
    const std::string encounter = "[[encounter]]\nat = [0, -600]\n";
    EXPECT_THAT(bosses_of(sites_of(encounter + "enemies = { scarab = 1 }")), testing::ElementsAre("scarab"));
    EXPECT_THAT(bosses_of(sites_of(encounter + "enemies = { queen = 1 }\narena = true")), testing::IsEmpty());
    EXPECT_THAT(bosses_of(sites_of(encounter + "enemies = { drone = 1 }\narena = true")), testing::SizeIs(5));
}

TEST(StockGroups, GrowWithDistanceAndUseEveryOrdinaryKind) {
    Random random{1};
    std::set<std::string> kinds;
    int last_total = 0;
    for (const float from_start_m : {500.0F, 1400.0F, 2300.0F, 3200.0F, 30'000.0F}) {
        int total = 0;
        for (int i = 0; i < 200; ++i) {
            for (const Squad& squad : stock_group(from_start_m, random)) {
                kinds.insert(squad.prefab);
                total += squad.count;
            }
        }
        EXPECT_GT(total, std::exchange(last_total, total)) << from_start_m;
    }
    EXPECT_THAT(kinds, testing::ElementsAre("drone", "lancer", "mortar", "sentinel", "turret", "weaver"));
}

}  // namespace
}  // namespace hail::test
