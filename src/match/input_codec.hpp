#pragma once

#include "hail/core/bytes.hpp"
#include "hail/game/input.hpp"

// A tick is one byte, with a bit for each player whose input differs from the tick before. For each of those follow:
//
//   size  field
//      1  bits, from the lowest: fire, focus, boost, item, join, restart, has a teleport, has a storm size
//      2  move_x, move_z
//      2  aim
//      8  the teleport, if there is one
//      4  the storm size, if there is one

namespace hail {

/// Appends a tick. `before` is the tick that was written last, or idle inputs for the first.
void write_inputs(ByteWriter& writer, const TickInputs& before, const TickInputs& inputs);

/// Turns the inputs of the tick before into those of the next. Check the reader afterwards.
void read_inputs(ByteReader& reader, TickInputs& inputs);

}  // namespace hail
