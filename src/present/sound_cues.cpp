#include "hail/present/sound_cues.hpp"

#include "hail/game/game.hpp"

namespace hail {
namespace {

constexpr std::int32_t large_radius_q16 = metres(5);

}  // namespace

std::optional<SoundCue> cue_for(const Event& event, const GameState& state, const Rules& rules) {
    const auto there = [&](std::string_view name) { return SoundCue{name, event.position}; };
    switch (event.kind) {
        case EventKind::shot_fired: return SoundCue{"gun"};
        case EventKind::enemy_woke: return there("enemy_wake");
        case EventKind::enemy_hit: return there("enemy_hit");
        case EventKind::enemy_destroyed:
            return there(rules.prefabs[event.prefab].radius_q16 < large_radius_q16 ? "small_explosion"
                                                                                   : "large_explosion");
        // A storm strikes many times a second and does no harm, so its hits sound as near misses do.
        case EventKind::player_hit: return SoundCue{state.storm.active() ? "graze" : "player_hit"};
        case EventKind::player_grazed: return there("graze");
        case EventKind::player_died: return SoundCue{"death"};
        case EventKind::player_restarted: return SoundCue{"restart"};
        default: return std::nullopt;
    }
}

}  // namespace hail
