#include "hail/match/input_codec.hpp"

#include <cstddef>
#include <cstdint>

namespace hail {
namespace {

static_assert(max_players <= 8, "each has a bit of one byte");

enum Flag : std::uint8_t { fire, focus, boost, item, join, restart, teleport, storm };

constexpr std::uint8_t bit(std::size_t index, bool is_set) {
    return static_cast<std::uint8_t>(is_set ? 1U << index : 0U);
}
constexpr bool has(std::uint8_t bits, std::size_t index) { return (bits & bit(index, true)) != 0; }

void write_input(ByteWriter& writer, const PlayerInput& input) {
    const Commands& commands = input.commands;
    const std::uint8_t flags = bit(fire, input.fire) | bit(focus, input.focus) | bit(boost, input.boost) |
                               bit(item, input.item) | bit(join, commands.join) | bit(restart, commands.restart) |
                               bit(teleport, commands.teleport.has_value()) |
                               bit(storm, commands.storm_bullets.has_value());
    writer(flags, input.move_x, input.move_z, input.aim);
    if (commands.teleport) {
        writer(*commands.teleport);
    }
    if (commands.storm_bullets) {
        writer(*commands.storm_bullets);
    }
}

PlayerInput read_input(ByteReader& reader) {
    std::uint8_t flags = 0;
    reader(flags);
    PlayerInput input{.fire = has(flags, fire),
                      .focus = has(flags, focus),
                      .boost = has(flags, boost),
                      .item = has(flags, item),
                      .commands = {.join = has(flags, join), .restart = has(flags, restart)}};
    reader(input.move_x, input.move_z, input.aim);
    if (has(flags, teleport)) {
        reader(input.commands.teleport.emplace(Vec2q{}));
    }
    if (has(flags, storm)) {
        reader(input.commands.storm_bullets.emplace(0));
    }
    return input;
}

}  // namespace

void write_inputs(ByteWriter& writer, const TickInputs& before, const TickInputs& inputs) {
    std::uint8_t changed = 0;
    for (std::size_t player = 0; player < max_players; ++player) {
        changed |= bit(player, inputs[player] != before[player]);
    }
    writer(changed);
    for (std::size_t player = 0; player < max_players; ++player) {
        if (has(changed, player)) {
            write_input(writer, inputs[player]);
        }
    }
}

void read_inputs(ByteReader& reader, TickInputs& inputs) {
    std::uint8_t changed = 0;
    reader(changed);
    for (std::size_t player = 0; player < max_players; ++player) {
        if (has(changed, player)) {
            inputs[player] = read_input(reader);
        }
    }
}

}  // namespace hail
