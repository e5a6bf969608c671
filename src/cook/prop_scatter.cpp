#include "hail/cook/prop_scatter.hpp"

#include "hail/core/random.hpp"
#include "hail/world/tile_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace hail {
namespace {

/// What is worth drawing at one level of detail. Levels past the last have no props.
struct LevelLimit {
    float per_hectare;
    float least_height_m;
};
constexpr std::array<LevelLimit, 4> level_limits{{{1000, 0}, {66, 1.6F}, {30, 4}, {12, 5.5F}}};

/// Bounds the work where a rule asks for far more than a tile can hold.
constexpr float candidates_per_slot = 8;
constexpr float driest_m = 0.8F;

struct RankedProp {
    float rank;  // The density, per hectare, from which it appears. A full tile keeps the lowest.
    Prop prop;
};

/// Scatters over one tile.
class TileScatter {
public:
    TileScatter(const PropScatter& world, TileKey key, std::span<const TerrainPoint> points)
        : world_{world},
          grid_{world.recipe.grid},
          area_{area_of(grid_, key)},
          limit_{level_limits[key.level]},
          points_{points},
          noise_{world.recipe.seed} {
        std::ranges::copy_if(world.clearings, std::back_inserter(clearings_), [&](const Clearing& clearing) {
            return area_.grown(clearing.circle.radius_m).contains(clearing.circle.centre_m);
        });
    }

    void scatter(TileKey sector, std::uint32_t rule_number) {
        const ScatterRule& rule = world_.recipe.scatter[rule_number];
        const float model_height_m = world_.models.models[rule.model].max_m[1];
        if (std::max(model_height_m, 0.0F) * rule.scale.y < limit_.least_height_m) {
            return;
        }
        const Rectangle area = area_of(grid_, sector);
        const float hectares = area.size_m().x * area.size_m().y / 10'000;
        const auto slots = static_cast<float>(world_.recipe.tile_shape.max_props);
        const float per_hectare =
            std::min({rule.per_hectare, limit_.per_hectare, candidates_per_slot * slots / hectares});
        // A thinned forest keeps some of its bulk.
        const float growth = std::sqrt(std::sqrt(std::clamp(rule.per_hectare / limit_.per_hectare, 1.0F, 16.0F)));

        const SectorCoord name = grid_.sector_of(sector);
        Random sequence{hash_combine(hash_combine(hash_combine(world_.recipe.seed, rule_number), name.x), name.y)};
        const float first_rank = sequence.uniform();
        for (int i = 0; first_rank + static_cast<float>(i) < per_hectare * hectares; ++i) {
            Random random{sequence.next()};
            const float east = random.uniform();
            const float south = random.uniform();
            const glm::vec2 at_m = area.min_m + area.size_m() * glm::vec2{east, south};
            const float scale = random.uniform(rule.scale.x, rule.scale.y);
            const float height_m = std::max(model_height_m, 0.0F) * scale;
            if (height_m >= limit_.least_height_m && in_clump(rule, rule_number, at_m, random.uniform()) &&
                is_open(at_m, height_m) && suits(rule, at_m, random.uniform())) {
                stand(rule.model, at_m, scale * growth, (first_rank + static_cast<float>(i)) / hectares, random);
            }
        }
    }

    [[nodiscard]] std::vector<Prop> best() {
        std::ranges::stable_sort(found_, {}, &RankedProp::rank);
        std::vector<Prop> props(std::min<std::size_t>(found_.size(), world_.recipe.tile_shape.max_props));
        std::ranges::transform(std::span{found_}.first(props.size()), props.begin(), &RankedProp::prop);
        return props;
    }

private:
    [[nodiscard]] bool in_clump(const ScatterRule& rule, std::uint32_t rule_number, glm::vec2 at_m, float luck) const {
        // The noise is bunched round zero; this spreads it about evenly from 0 to 1.
        const float level = ease(-0.72F, 0.72F, noise_(40 + rule_number, at_m, rule.clump_size_m));
        return rule.cover >= 1 || level < rule.cover * (1.25F - 0.5F * luck);
    }

    [[nodiscard]] bool is_open(glm::vec2 at_m, float height_m) const {
        return std::ranges::none_of(clearings_, [&](const Clearing& clearing) {
            return height_m > clearing.tallest_m && clearing.circle.contains(at_m);
        });
    }

    [[nodiscard]] bool suits(const ScatterRule& rule, glm::vec2 at_m, float luck) const {
        const Ground ground = world_.landscape.at(at_m);
        float share = 0;
        for (std::size_t biome = 0; biome < land_biome_count; ++biome) {
            share += rule.biomes[biome] ? ground.shares[biome] : 0;
        }
        return luck < ease(0.3F, 0.9F, share) && ground.height_m > world_.landscape.sea_level_m() + driest_m &&
               world_.survey.slope(at_m) <= std::tan(glm::radians(rule.max_slope_degrees));
    }

    void stand(std::uint16_t model, glm::vec2 at_m, float scale, float rank, Random& random) {
        const glm::vec2 uv = (at_m - area_.min_m) / area_.size_m();
        const float ground_m = surface_height_m(points_, world_.recipe.tile_shape.cells, uv.x, uv.y);
        const auto yaw = static_cast<std::uint8_t>(random.below(256));
        const auto shade = static_cast<std::uint8_t>(random.between(96, 160));
        if (ground_m > world_.landscape.sea_level_m()) {  // A coarse mesh may have drowned the shore.
            found_.push_back({rank, {nearest_within(grid_.bounds(), at_m), ground_m, scale, model, yaw, shade}});
        }
    }

    const PropScatter& world_;
    const TileGrid& grid_;
    Rectangle area_;
    LevelLimit limit_;
    std::span<const TerrainPoint> points_;
    Noise noise_;
    std::vector<Clearing> clearings_;
    std::vector<RankedProp> found_;
};

}  // namespace

std::vector<Prop> PropScatter::props_on(TileKey key, std::span<const TerrainPoint> points) const {
    if (key.level >= std::ssize(level_limits)) {
        return {};
    }
    TileScatter tile{*this, key, points};
    const int side = 1 << key.level;
    for (int i = 0; i < side * side; ++i) {
        const TileKey sector{0, key.x * side + i % side, key.y * side + i / side};
        for (std::uint32_t rule = 0; rule < recipe.scatter.size() && recipe.grid.contains(sector); ++rule) {
            tile.scatter(sector, rule);
        }
    }
    return tile.best();
}

}  // namespace hail
