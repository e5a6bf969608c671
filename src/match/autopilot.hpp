#pragma once

#include "hail/game/game.hpp"

#include <cstddef>

namespace hail {

/// What a bot would press for that player: it flies to the nearest unbeaten encounter, shoots, dodges, and restarts
/// when the run is won or lost. It has no memory and allocates nothing, so equal games get equal inputs.
[[nodiscard]] PlayerInput autopilot_input(const GameState& state, const Rules& rules, std::size_t player);

}  // namespace hail
