#include "hail/app/world_cache.hpp"

#include "hail/app/cook_command.hpp"
#include "hail/app/data_folders.hpp"
#include "hail/cook/cook.hpp"
#include "hail/core/files.hpp"
#include "hail/platform/file_lock.hpp"
#include "hail/platform/folders.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cctype>

namespace hail {
namespace {

namespace fs = std::filesystem;

bool is_built_in(std::string_view name) { return name == "expanse" || name == "classic"; }

Result<fs::path> cache_folder(std::string_view name) {
    return user_folder(UserFolder::cache).and_then([&](const fs::path& cache) {
        return make_folder(cache / name).map([&] { return cache / name; });
    });
}

Result<World> open_if_fresh(const fs::path& folder, std::uint64_t stamp) {
    auto world = open_world(folder);
    if (world && world->index.source_stamp != stamp) {
        return fail(folder.string(), "is out of date; start the game again");
    }
    return world;
}

Result<World> open_built_in(const std::string& name, const QuitSignal& quit,
                            const std::function<Result<void>()>& before_cooking) {
    const fs::path recipe = assets_folder() / "worlds" / (name + ".toml");
    const auto stamp = source_stamp({.recipe = recipe, .assets = assets_folder()});
    if (!stamp) {
        return fail(stamp);
    }
    const auto worlds = cache_folder("worlds");
    if (!worlds) {
        return fail(worlds);
    }
    const fs::path folder = *worlds / name;
    if (auto world = open_if_fresh(folder, *stamp)) {
        return world;
    }
    if (const auto worthwhile = before_cooking(); !worthwhile) {
        return fail(worthwhile);
    }

    bool has_waited = false;
    const auto lock = FileLock::acquire(*worlds / (name + ".lock"), [&] {
        if (!std::exchange(has_waited, true)) {
            spdlog::info("waiting for another Hailfield to finish cooking {}", name);
        }
        return !quit.raised();
    });
    if (!lock) {
        return fail(lock);
    }
    return open_if_fresh(folder, *stamp).or_else([&](const Error& /*stale*/) {
        return run_cook_command({.recipe = recipe, .output = folder}, quit).and_then([&] {
            return open_if_fresh(folder, *stamp);
        });
    });
}

}  // namespace

std::string world_name_of(const std::string& name_or_folder) {
    std::string name = name_or_folder;
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    std::error_code ignored;
    return is_built_in(name) ? name : fs::canonical(name_or_folder, ignored).string();
}

Result<World> open_or_cook_world(const std::string& name_or_folder, const QuitSignal& quit,
                                 const std::function<Result<void>()>& before_cooking) {
    if (const std::string name = world_name_of(name_or_folder); is_built_in(name)) {
        return open_built_in(name, quit, before_cooking);
    }
    if (std::error_code ignored; !fs::exists(name_or_folder, ignored)) {
        return fail(name_or_folder, "no such world; --world takes expanse, classic or a cooked folder");
    }
    return open_world(name_or_folder);
}

Result<ModelPack> open_or_cook_actor_models(const fs::path& overlay) {
    const auto stamp = actor_models_stamp(assets_folder(), overlay);
    if (!stamp) {
        return fail(stamp);
    }
    // They cook in a moment, so a cache that cannot be used is no reason to stop.
    const auto file =
        cache_folder("actors").map([&](const fs::path& f) { return f / fmt::format("{:x}.pack", *stamp); });
    if (auto cached = file.and_then(read_model_pack)) {
        return cached;
    }
    auto pack = cook_actor_models(assets_folder(), overlay);
    if (pack && file) {
        if (const auto written = write_model_pack(*file, *pack); !written) {
            spdlog::debug("{}", written.error().message());
        }
    }
    return pack;
}

}  // namespace hail
