#pragma once

#include "hail/game/game.hpp"
#include "hail/net/agreed_tick.hpp"

// Between the game's inputs and a room's opaque bytes.

namespace hail {

[[nodiscard]] RoomInput to_room_input(const PlayerInput& input);

/// What the rules are told of an agreed tick. Any bytes at all are safe: those that make no sense are an idle input.
///
/// Who joins and leaves follows from the room's seats, whatever a peer asks. A craft that is already in a seat, as in a
/// new or loaded game, goes to whoever sits there in the room's first tick.
[[nodiscard]] TickInputs to_tick_inputs(const AgreedTick& tick, const GameState& state);

}  // namespace hail
