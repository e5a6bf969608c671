#include "hail/cook/recipe.hpp"

#include "hail/cook/image.hpp"
#include "hail/cook/stock_assets.hpp"
#include "hail/core/toml_reader.hpp"
#include "hail/world/world_index.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hail {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t recipe_version = 1;
constexpr std::size_t max_name_bytes = 100;
constexpr std::size_t max_prefab_bytes = 64;  ///< As in the enemy table.
constexpr Range coordinate_m{-max_coordinate_m, max_coordinate_m};
constexpr Range model_scale{0.001, 1000};
constexpr std::array<std::string_view, 7> biome_names{"moor", "heather", "dunes", "mesa", "mountains", "lake", "river"};

/// An even count has its extra sector on the north and west.
TileGrid centred_grid(glm::ivec2 count, std::int32_t sector_size_m) {
    return {{-(count.x / 2), -(count.y / 2)}, count.x, count.y, sector_size_m};
}

std::uint32_t read_power_of_two(TomlTable& table, std::string_view key, Range range, std::uint32_t fallback) {
    const auto value = static_cast<std::uint32_t>(table.integer(key, range).value_or(fallback));
    if (!std::has_single_bit(value)) {
        table.refuse(key, fmt::format("is {}, which is not a power of two", value));
    }
    return value;
}

float read_spacing_m(TomlTable& table, std::string_view key, float least_m, float fallback_m) {
    const float spacing_m = table.number(key, {0, max_world_side_m}).value_or(fallback_m);
    if (spacing_m > 0 && spacing_m < least_m) {
        table.refuse(key, fmt::format("must be at least {} metres, or 0 for none", least_m));
    }
    return spacing_m;
}

bool is_control(unsigned char c) { return c < ' '; }
bool is_boss(const Squad& squad) { return role_of(squad.prefab) == Role::boss; }

std::vector<Squad> read_enemies(TomlTable& table) {
    constexpr int limit = Encounter::max_members;
    std::vector<Squad> squads;
    int total = 0;
    int bosses = 0;
    for (const std::string_view name : table.keys()) {
        if (name.empty() || name.size() > max_prefab_bytes || std::ranges::any_of(name, is_control)) {
            table.refuse(name,
                         fmt::format("is not an enemy's name, which is one line of 1 to {} bytes", max_prefab_bytes));
            break;
        }
        const Squad squad{std::string{name}, static_cast<int>(table.integer(name, {0, limit}).value_or(0))};
        total += squad.count;
        bosses += is_boss(squad) ? squad.count : 0;
        if (bosses > 1) {
            table.refuse(name, "makes a second boss; give each boss its own encounter");
            break;
        }
        if (total > limit) {
            table.refuse(name, fmt::format("brings the encounter to {} enemies, and the limit is {}", total, limit));
            break;
        }
        if (squad.count > 0) {
            squads.push_back(squad);
        }
    }
    return squads;
}

/// Gathers one Recipe from a file and the stock rules.
class RecipeReader {
public:
    explicit RecipeReader(const WorldSource& source) : source_{source}, stock_{source.assets} {}

    Result<Recipe> read() {
        recipe_.name = source_.recipe.stem().string();
        const auto outcome = read_own_file().and_then([&] { return add_stock(); }).and_then([&] { return resize(); });
        if (!outcome) {
            return fail(outcome);
        }
        return std::move(recipe_);
    }

private:
    Result<void> read_own_file() {
        if (is_image_name(source_.recipe)) {
            return use_image(source_.recipe).map([&] { settle_bounds(); });
        }
        recipe_.texts.push_back(source_.recipe);
        return read_toml(source_.recipe, [&](TomlTable& top) { read_top(top); });
    }

    void read_top(TomlTable& top) {
        if (const auto version = top.integer("version", {1, 1e9}).value_or(1); version > recipe_version) {
            top.refuse("version",
                       fmt::format("is {}, and this Hailfield reads {}; update it", version, recipe_version));
        }
        recipe_.name = top.text("name").value_or(recipe_.name.substr(0, max_name_bytes));
        if (recipe_.name.empty() || recipe_.name.size() > max_name_bytes) {
            top.refuse("name", fmt::format("must be from 1 to {} bytes long", max_name_bytes));
        }
        recipe_.seed = top.integer("seed", {0, 0xFFFFFFFF}).value_or(1);
        recipe_.sea_level_m = top.number("sea_level", {-5000, 5000});
        top.table("sectors", [&](TomlTable& table) { read_sectors(table); });
        top.table("tiles", [&](TomlTable& table) { read_tiles(table); });
        top.table("heights", [&](TomlTable& table) { read_heights(table); });
        settle_bounds();
        recipe_.start_m = read_place(top, "start");
        top.table("stock", [&](TomlTable& table) { read_stock(table); });
        top.tables("region", 256, [&](TomlTable& table) { read_region(table); });
        top.tables("scatter", 64, [&](TomlTable& table) { read_scatter(table); });
        top.tables("landmark", 1024, [&](TomlTable& table) { read_landmark(table); });
        top.tables("encounter", 256, [&](TomlTable& table) { read_encounter(table); });
    }

    void read_sectors(TomlTable& table) {
        const auto size_m =
            static_cast<std::int32_t>(table.integer("size", {min_sector_size_m, max_sector_size_m}).value_or(200));
        recipe_.grid.sector_size_m = size_m;
        const auto count = table.one_or_two<glm::vec2>("count", {1, max_sectors_per_side});
        const auto first = table.point<glm::vec2>("first", coordinate_m);
        for (const auto& [key, value] : {std::pair{"count", count}, std::pair{"first", first}}) {
            if (value && glm::floor(*value) != *value) {
                table.refuse(key, "must be in whole sectors");
            }
        }
        if (first) {
            table.require({"count"});
        }
        if (!count) {
            return;
        }
        TileGrid grid = centred_grid(glm::ivec2{*count}, size_m);
        if (first) {
            grid.first = {static_cast<std::int32_t>(first->x), static_cast<std::int32_t>(first->y)};
        }
        if (const auto valid = grid.validate({}); !valid) {
            table.refuse("count", fmt::format("does not fit: {}", valid.error().cause));
            return;
        }
        recipe_.grid = grid;
        has_bounds_ = true;
    }

    void read_tiles(TomlTable& table) {
        TileShape& shape = recipe_.tile_shape;
        shape.cells = read_power_of_two(table, "cells", {8, 128}, shape.cells);
        shape.texture_size = read_power_of_two(table, "texture_size", {16, 1024}, shape.texture_size);
        shape.max_props = static_cast<std::uint32_t>(table.integer("max_props", {0, 8192}).value_or(shape.max_props));
    }

    void read_heights(TomlTable& table) {
        table.require({"image"});
        const auto name = table.text("image");
        const auto metres_per_unit = table.number("metres_per_unit", {0.0001, 1000});
        stated_extent_m_ = table.point<glm::vec2>("extent", {min_sector_size_m, max_world_side_m});
        if (!name) {
            return;
        }
        if (const auto used = use_image(beside_recipe(*name)); !used) {
            table.refuse("image", fmt::format("names {}", used.error().message()));
        } else if (recipe_.height_image) {
            recipe_.height_image->metres_per_unit = metres_per_unit;
        }
    }

    void read_stock(TomlTable& table) {
        stock_props_ = table.flag("props").value_or(true);
        recipe_.encounter_spacing_m = read_spacing_m(table, "encounter_spacing", 200, recipe_.encounter_spacing_m);
        recipe_.landmark_spacing_m = read_spacing_m(table, "landmark_spacing", 600, recipe_.landmark_spacing_m);
    }

    void read_region(TomlTable& table) {
        table.require({"biome", "at", "radius"});
        Region& region = recipe_.regions.emplace_back();
        region.biome = static_cast<Biome>(table.choice("biome", biome_names).value_or(0));
        region.path_m = table.points<glm::vec2>("at", coordinate_m, 32);
        region.radius_m = table.number("radius", {0, max_world_side_m}).value_or(0);
        region.blend_m = table.number("blend", {1, 5000}).value_or(region.blend_m);
        region.strength = table.number("strength", {0, 1}).value_or(region.strength);
    }

    void read_scatter(TomlTable& table) {
        table.require({"model", "per_hectare"});
        ScatterRule& rule = recipe_.scatter.emplace_back();
        rule.model = read_model(table);
        rule.per_hectare = table.number("per_hectare", {0, 1000}).value_or(0);
        rule.scale = table.one_or_two<glm::vec2>("scale", model_scale).value_or(rule.scale);
        if (rule.scale.x > rule.scale.y) {
            table.refuse("scale", "must give the least scale first");
        }
        if (const auto chosen = table.choices("biomes", std::span{biome_names}.first<land_biome_count>());
            !chosen.empty()) {
            rule.biomes.reset();
            std::ranges::for_each(chosen, [&](std::size_t biome) { rule.biomes.set(biome); });
        }
        rule.clump_size_m = table.number("clump_size", {2, 5000}).value_or(rule.clump_size_m);
        rule.cover = table.number("cover", {0, 1}).value_or(rule.cover);
        rule.max_slope_degrees = table.number("max_slope", {0, 89}).value_or(rule.max_slope_degrees);
    }

    void read_landmark(TomlTable& table) {
        table.require({"model", "at"});
        PlacedLandmark& landmark = recipe_.landmarks.emplace_back();
        landmark.model = read_model(table);
        landmark.at_m = read_place(table, "at");
        landmark.scale = table.number("scale", model_scale).value_or(1);
        landmark.yaw_degrees = table.number("yaw", {-360, 360}).value_or(0);
        landmark.solid = table.flag("solid").value_or(true);
    }

    void read_encounter(TomlTable& table) {
        table.require({"at", "enemies"});
        PlacedEncounter& encounter = recipe_.encounters.emplace_back();
        encounter.at_m = read_place(table, "at");
        table.table("enemies", [&](TomlTable& enemies) { encounter.enemies = read_enemies(enemies); });
        encounter.arena = table.flag("arena").value_or(std::ranges::any_of(encounter.enemies, is_boss));
    }

    glm::vec2 read_place(TomlTable& table, std::string_view key) const {
        const Rectangle area = area_of(recipe_.grid);
        const auto at_m = table.point<glm::vec2>(key, coordinate_m);
        if (at_m && !area.contains(*at_m)) {
            table.refuse(key, fmt::format("lies outside the world, which runs from [{}, {}] to [{}, {}]", area.min_m.x,
                                          area.min_m.y, area.max_m.x, area.max_m.y));
        }
        return at_m.value_or(area.contains({}) ? glm::vec2{} : area.centre_m());
    }

    std::uint16_t read_model(TomlTable& table) {
        const auto name = table.text("model");
        if (!name) {
            return 0;
        }
        const bool is_stock = name->find_first_of("./\\") == std::string::npos;
        const fs::path file = is_stock ? stock_.model(*name) : beside_recipe(*name);
        if (std::error_code error; !fs::is_regular_file(file, error)) {
            table.refuse("model", is_stock ? fmt::format("names no stock model: there is no {}", file.string())
                                           : fmt::format("names {}, and there is no such file", file.string()));
        }
        const std::uint16_t model = add_model(file);
        if (model >= ModelPack::max_models / 2) {
            table.refuse("model", fmt::format("is past the limit of {} model files", ModelPack::max_models / 2));
        }
        return model;
    }

    std::uint16_t add_model(const fs::path& file) {
        const auto index = std::ranges::find(recipe_.models, file) - recipe_.models.begin();
        if (index == std::ssize(recipe_.models)) {
            recipe_.models.push_back(file);
        }
        return static_cast<std::uint16_t>(index);
    }

    [[nodiscard]] fs::path beside_recipe(std::string name) const {
        std::ranges::replace(name, '\\', '/');
        return source_.recipe.parent_path() / name;
    }

    Result<void> use_image(const fs::path& file) {
        return read_image_size(file).map([&](glm::ivec2 size) {
            image_pixels_ = size;
            recipe_.height_image = HeightImage{file};
        });
    }

    /// A recipe that gives no count of sectors gets enough for its image, or a small world.
    void settle_bounds() {
        if (has_bounds_) {
            return;
        }
        glm::vec2 size_m{2200};
        if (recipe_.height_image) {
            const float longest = std::max(image_pixels_.x, image_pixels_.y);
            size_m = stated_extent_m_.value_or(image_pixels_ * (std::clamp(longest * 20, 1000.0F, 8200.0F) / longest));
        }
        const std::int32_t sector_m = recipe_.grid.sector_size_m;
        const glm::ivec2 count{glm::ceil(size_m / static_cast<float>(sector_m))};
        recipe_.grid =
            centred_grid(glm::min(count, std::min(max_sectors_per_side, max_world_side_m / sector_m)), sector_m);
    }

    Result<void> add_stock() {
        if (recipe_.landmark_spacing_m > 0) {
            for (const char* name : {"spire", "spire", "monoliths"}) {
                recipe_.stock_landmarks.push_back(add_model(stock_.model(name)));
            }
        }
        if (!stock_props_) {
            return {};
        }
        recipe_.texts.push_back(stock_.scatter_rules());
        return read_toml(stock_.scatter_rules(), [&](TomlTable& top) {
            top.tables("scatter", 64, [&](TomlTable& table) { read_scatter(table); });
        });
    }

    /// Applies --size, and fits an image of no stated extent to the result.
    Result<void> resize() {
        if (source_.size_sectors) {
            recipe_.grid = centred_grid(glm::ivec2{*source_.size_sectors}, recipe_.grid.sector_size_m);
            if (const auto valid = recipe_.grid.validate("--size"); !valid) {
                return valid;
            }
        }
        const Rectangle area = area_of(recipe_.grid);
        const auto is_outside = [&](const auto& placed) { return !area.contains(placed.at_m); };
        std::erase_if(recipe_.landmarks, is_outside);
        std::erase_if(recipe_.encounters, is_outside);
        recipe_.start_m = area.contains(recipe_.start_m) ? recipe_.start_m : area.centre_m();
        if (recipe_.height_image) {
            const glm::vec2 fit = area.size_m() / image_pixels_;
            recipe_.height_image->extent_m = stated_extent_m_.value_or(image_pixels_ * std::min(fit.x, fit.y));
        }
        return {};
    }

    const WorldSource& source_;
    StockAssets stock_;
    Recipe recipe_;
    bool has_bounds_ = false;
    bool stock_props_ = true;
    glm::vec2 image_pixels_{};
    std::optional<glm::vec2> stated_extent_m_;
};

}  // namespace

Result<Recipe> read_recipe(const WorldSource& source) { return RecipeReader{source}.read(); }

}  // namespace hail
