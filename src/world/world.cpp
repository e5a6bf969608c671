#include "hail/world/world.hpp"

#include "hail/world/cooked_file.hpp"

#include <algorithm>

namespace hail {

Result<TileFile> World::load_tile(TileKey key) const {
    return read_tile(folder.tile(index.grid, key), key, index.tile_shape, models.models.size());
}

Result<World> open_world(const std::filesystem::path& folder) {
    const WorldFolder files{folder};
    if (std::error_code error; !std::filesystem::exists(files.index(), error) && !error) {
        return fail(folder.string(), "is not a cooked world: it has no {}; make one with 'hailfield cook'",
                    files.index().filename().string());
    }
    auto index = read_world_index(files.index());
    if (!index) {
        return fail(index);
    }
    auto hover = read_hover_field(files.hover_field());
    if (!hover) {
        return fail(hover);
    }
    auto models = read_model_pack(files.models());
    if (!models) {
        return fail(models);
    }
    if (std::ranges::any_of(index->landmarks, [&](const Landmark& l) { return l.model >= models->models.size(); })) {
        return damaged(files.models(), "lacks a model that the index places");
    }
    return World{files, std::move(*index), std::move(*hover), std::move(*models)};
}

}  // namespace hail
