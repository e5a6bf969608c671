#pragma once

#include "hail/core/error.hpp"
#include "hail/platform/process.hpp"
#include "hail/world/world.hpp"

#include <functional>
#include <string>

// The built-in worlds and the actors' models are cooked on first use, into the user's cache, and again whenever their
// sources change. Cooking forks, so call these before the program starts any thread.

namespace hail {

/// A built-in world's name in lower case, or else the folder's full path.
[[nodiscard]] std::string world_name_of(const std::string& name_or_folder);

/// Opens a built-in world by its name, or else a cooked folder. `before_cooking` may call off a long cook that would
/// be in vain.
[[nodiscard]] Result<World> open_or_cook_world(const std::string& name_or_folder, const QuitSignal& quit,
                                               const std::function<Result<void>()>& before_cooking);

/// `overlay` is the folder of --assets, or empty.
[[nodiscard]] Result<ModelPack> open_or_cook_actor_models(const std::filesystem::path& overlay);

}  // namespace hail
