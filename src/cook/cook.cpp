#include "hail/cook/cook.hpp"

#include "hail/cook/actor_files.hpp"
#include "hail/cook/hover_fitting.hpp"
#include "hail/cook/index_layout.hpp"
#include "hail/cook/model_import.hpp"
#include "hail/cook/staged_folder.hpp"
#include "hail/cook/stages.hpp"
#include "hail/cook/stock_assets.hpp"
#include "hail/cook/tile_baker.hpp"
#include "hail/core/files.hpp"

namespace hail {
namespace {

namespace fs = std::filesystem;

/// Raise it with any change to what the cooker makes of the same sources, so that cached worlds are cooked again.
constexpr std::uint64_t cooker_version = 4;

Result<std::uint64_t> stamp_files(std::uint64_t stamp, std::span<const fs::path> files) {
    for (const fs::path& file : files) {
        const auto bytes = read_file(file, max_image_bytes);
        if (!bytes) {
            return fail(bytes);
        }
        stamp = hash_combine(stamp, checksum(*bytes));
    }
    return stamp;
}

Result<std::uint64_t> stamp_of(const WorldSource& source, const Recipe& recipe) {
    const StockAssets stock{source.assets};
    std::vector<fs::path> files = recipe.texts;
    files.insert(files.end(), recipe.models.begin(), recipe.models.end());
    files.insert(files.end(), {stock.materials(), stock.ground_detail()});
    if (recipe.height_image) {
        files.push_back(recipe.height_image->file);
    }
    return stamp_files(hash_combine(cooker_version, source.size_sectors.value_or(0)), files);
}

Result<ImportedModels> import_models(std::span<const fs::path> files, const CookOptions& options) {
    std::vector<ImportedModel> imported(files.size());
    Result<void> done = run_stage(options, "models", files.size(), [&](std::size_t index) {
        return import_model(files[index]).map([&](ImportedModel model) { imported[index] = std::move(model); });
    });
    ImportedModels models;
    for (ImportedModel& model : imported) {
        done = done.and_then([&] { return models.add(std::move(model)); });
    }
    return done.map([&] { return std::move(models); });
}

Result<Landscape> shape_landscape(const Recipe& recipe) {
    if (!recipe.height_image) {
        return Landscape{recipe, std::nullopt};
    }
    return read_height_map(*recipe.height_image, area_of(recipe.grid).centre_m()).map([&](HeightMap map) {
        return Landscape{recipe, std::move(map)};
    });
}

/// Writes the hover field and every tile, and returns the index that goes with them.
Result<WorldIndex> cook_terrain(const Recipe& recipe, const ModelPack& models, const StockAssets& stock,
                                const WorldFolder& folder, const CookOptions& options) {
    const auto detail = read_file(stock.ground_detail(), max_image_bytes).and_then([&](const Bytes& bytes) {
        return decode_image(stock.ground_detail().string(), bytes);
    });
    if (!detail) {
        return fail(detail);
    }
    auto landscape = shape_landscape(recipe);
    if (!landscape) {
        return fail(landscape);
    }
    const Sites sites = choose_sites(recipe, *landscape);
    for (const PlacedEncounter& encounter : sites.encounters) {
        if (encounter.arena) {
            landscape->add_arena(encounter.at_m);
        }
    }
    const auto survey = survey_ground(*landscape, recipe.grid, options);
    if (!survey) {
        return fail(survey);
    }
    const auto hover = fit_hover_field(recipe, *landscape, *survey, options);
    if (!hover) {
        return fail(hover);
    }
    WorldIndex index = lay_out_index(recipe, sites, *landscape, models, *hover);

    const GroundPainter painter{recipe, *landscape, *survey, *detail};
    const PropScatter scatter{recipe, *landscape, *survey, models, clearings_of(sites, index)};
    const TileBaker baker{recipe, *landscape, *hover, painter, scatter};
    const auto cook_tile = [&](std::size_t number) {
        const TileKey key = recipe.grid.key_at(static_cast<std::uint32_t>(number));
        return write_tile(folder.tile(recipe.grid, key), baker.bake(key));
    };
    return write_hover_field(folder.hover_field(), *hover)
        .and_then([&] { return run_stage(options, "tiles", recipe.grid.tile_count(), cook_tile); })
        .map([&] { return std::move(index); });
}

}  // namespace

Result<CookReport> cook_world(const WorldSource& source, const CookOptions& options) {
    const auto recipe = read_recipe(source);
    if (!recipe) {
        return fail(recipe);
    }
    const auto stamp = stamp_of(source, *recipe);
    if (!stamp) {
        return fail(stamp);
    }
    StagedFolder staged{options.output};
    const auto models = staged.create().and_then([&] { return import_models(recipe->models, options); });
    if (!models) {
        return fail(models);
    }
    auto index = write_model_pack(staged.files().models(), models->pack).and_then([&] {
        return cook_terrain(*recipe, models->pack, StockAssets{source.assets}, staged.files(), options);
    });
    if (!index) {
        return fail(index);
    }
    index->source_stamp = *stamp;
    return write_world_index(staged.files().index(), *index).and_then([&] { return staged.commit(); }).map([&] {
        const TileGrid& grid = recipe->grid;
        return CookReport{recipe->name, static_cast<std::uint32_t>(grid.columns * grid.rows), grid.tile_count(),
                          index->encounters.size(), models->warnings};
    });
}

Result<std::uint64_t> source_stamp(const WorldSource& source) {
    return read_recipe(source).and_then([&](const Recipe& recipe) { return stamp_of(source, recipe); });
}

Result<ModelPack> cook_actor_models(const fs::path& assets, const fs::path& overlay) {
    auto models = find_actor_files(assets, overlay).and_then([](const ActorFiles& files) {
        return import_models(files.models, {});
    });
    if (!models) {
        return fail(models);
    }
    if (!models->lost_colours.empty()) {  // Enemies without their colours could not be told from the craft.
        return tl::make_unexpected(models->lost_colours.front());
    }
    return std::move(models->pack);
}

Result<std::uint64_t> actor_models_stamp(const fs::path& assets, const fs::path& overlay) {
    return find_actor_files(assets, overlay).and_then([](const ActorFiles& files) {
        std::uint64_t stamp = cooker_version;
        for (const fs::path& file : files.all) {
            const std::string name = file.filename().string();
            stamp = hash_combine(stamp, checksum(std::as_bytes(std::span{name})));
        }
        return stamp_files(stamp, files.all);
    });
}

}  // namespace hail
