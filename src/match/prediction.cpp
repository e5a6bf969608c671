#include "hail/match/prediction.hpp"

#include "hail/game/steering.hpp"
#include "hail/pool/hit_test.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace hail {
namespace {

constexpr std::int32_t easing_ticks = 8;
constexpr std::int32_t jump_q16 = metres(40);  // Further than this is a teleport or a respawn, and is not eased.
constexpr std::size_t max_nearby_bullets = 8192;
constexpr float nearby_m = 20;  // The largest bullet's radius, and the longest steps of it and the craft.

bool is_exposed(const GameState& state, std::uint8_t seat) {
    const Player& player = state.players[seat];
    const bool was_just_hurt = player.ticks_since_hit == 0;
    return (was_just_hurt || (player.alive() && !player.invulnerable())) &&
           widest_effect(state, seat, EffectKind::shield) == nullptr &&
           widest_effect(state, seat, EffectKind::reflector) == nullptr;
}

bool was_hurt(const Match& match) {
    return !match.state().storm.active() && std::ranges::any_of(match.events(), [&](const Event& event) {
        return event.kind == EventKind::player_hit && event.player == match.own_seat();
    });
}

void add_round(std::vector<Bullet>& shots, Bullet shot, std::int32_t flown_ticks) {
    if (flown_ticks < shot.remaining_ticks) {
        shot.position = shot.position + shot.velocity * flown_ticks;
        shot.remaining_ticks = static_cast<std::uint16_t>(shot.remaining_ticks - flown_ticks);
        shots.push_back(shot);
    }
}

}  // namespace

Prediction::Prediction() : nearby_(max_nearby_bullets) {}

void Prediction::confirm(const Match& match, std::uint32_t agreed) {
    bool was_shown = false;
    bool seen = false;
    for (; !pending_.empty() && pending_.front().tick < agreed; pending_.pop_front()) {
        was_shown = pending_.front().tick + 1 == agreed;
        seen = was_shown && pending_.front().input.touched;
    }
    counters_.unseen_damage += was_hurt(match) && !seen ? 1 : 0;
    if (was_shown && match.seat() == match.own_seat() && is_exposed(match.state(), match.own_seat())) {
        const bool simulated = match.state().struck[match.own_seat()];
        counters_.hits_in_both += seen && simulated ? 1 : 0;
        counters_.hits_in_view_only += seen && !simulated ? 1 : 0;
        counters_.hits_in_simulation_only += !seen && simulated ? 1 : 0;
    }
}

void Prediction::refresh(const Match& match, std::uint32_t agreed) {
    const std::uint32_t sent = pending_.empty() ? agreed : pending_.back().tick + 1;
    const std::uint32_t shown = std::clamp(sent, agreed, agreed + Outlook::max_lead_ticks);
    const std::uint32_t ticks_passed = shown - std::exchange(shown_ticks_, shown);
    outlook_.seat = match.seat();
    outlook_.lead_ticks = static_cast<std::int32_t>(shown - agreed);
    outlook_.shots.clear();

    const Vec2q own_error = errors_[outlook_.seat];
    const bool is_comparable = ticks_passed == 0 && outlook_.seat == match.own_seat();
    for (std::uint8_t seat = 0; seat < max_players; ++seat) {
        ease_into_view(seat, fly_ahead(match, agreed, seat), ticks_passed);
    }
    if (const Vec2q correction = errors_[outlook_.seat] - own_error; is_comparable && correction != Vec2q{}) {
        ++counters_.corrections;
        counters_.largest_correction_m = std::max(counters_.largest_correction_m, to_metres(length_q16(correction)));
    }
}

PlayerInput Prediction::advance(const Match& match, std::uint32_t agreed, std::uint32_t tick, PlayerInput input) {
    pending_.push_back({tick, input});
    refresh(match, agreed);
    ++counters_.predicted_ticks;
    // A tick that is too far ahead to be shown, or is agreed already, has shown no hit.
    const bool is_shown = shown_ticks_ == tick + 1 && tick >= agreed && outlook_.seat == match.own_seat();
    input.touched = pending_.back().input.touched = is_shown && shows_a_hit(match);
    return input;
}

Player Prediction::fly_ahead(const Match& match, std::uint32_t agreed, std::uint8_t seat) {
    Player player = match.state().players[seat];
    if (!player.alive()) {
        return player;
    }
    const GunFittings gun = fittings_of(match.state(), match.rules(), seat);
    PlayerInput input = match.last_inputs()[seat];  // What the host repeats, where no newer one is known.
    auto next = seat == match.own_seat() ? pending_.begin() : pending_.end();
    for (std::uint32_t tick = agreed; tick < shown_ticks_; ++tick) {
        for (; next != pending_.end() && next->tick <= tick; ++next) {
            input = next->input;
        }
        player.craft = move_craft(player.craft, input, match.rules());
        const std::optional<Vec2q> muzzle = work_gun(player, gun, input.fire);
        for (std::int32_t way = -gun.extra_shots; muzzle && way <= gun.extra_shots; ++way) {
            const auto bearing = static_cast<Angle>(player.craft.aim + way * gun.shot_angle);
            add_round(outlook_.shots, player_shot(seat, *muzzle, bearing),
                      static_cast<std::int32_t>(shown_ticks_ - 1 - tick));
        }
    }
    return player;
}

void Prediction::ease_into_view(std::uint8_t seat, Player predicted, std::uint32_t ticks_passed) {
    const Player before = outlook_.players[seat];
    Craft& craft = predicted.craft;
    Vec2q& error = errors_[seat];
    if (!before.alive() || !predicted.alive() || !within(before.craft.position, craft.position, jump_q16)) {
        error = {};
    } else if (ticks_passed == 0) {  // The same moment, better known: the picture stays, and the error takes it up.
        error = before.craft.position - craft.position;
        craft.position = before.craft.position;
        craft.previous_position = before.craft.previous_position;
    } else {
        craft.previous_position = ticks_passed == 1 ? before.craft.position : craft.previous_position + error;
        error = ease(error, {}, easing_ticks);
        craft.position = craft.position + error;
    }
    outlook_.players[seat] = predicted;
}

bool Prediction::shows_a_hit(const Match& match) {
    const GameState& state = match.state();
    const Craft& craft = outlook_.players[outlook_.seat].craft;
    const auto is_ramming = [&](const auto& entry) {
        const EnemyPrefab& prefab = match.rules().prefabs[entry.prefab];
        return rams(entry.object, prefab) && within(course_of(entry.object, outlook_.lead_ticks).to, craft.position,
                                                    prefab.radius_q16 + Craft::hit_radius_q16);
    };
    // The bullets come from the call that draws them, so the two cannot differ.
    const std::array<HalfPlane, 4> box{{{1, 0, nearby_m}, {-1, 0, nearby_m}, {0, 1, nearby_m}, {0, -1, nearby_m}}};
    const std::size_t count = state.bullets.write_instances(
        {.origin = craft.position, .bounds = box, .lead_ticks = outlook_.lead_ticks}, nearby_);
    const Target target{craft.previous_position, craft.position, Craft::hit_radius_q16};
    const auto is_touching = [&](const BulletInstance& bullet) {
        const Sweep sweep{bullet.position, Vec2q{bullet.velocity_x, bullet.velocity_z} * 256, bullet.look.radius_q16()};
        return bullet.look.shape() != BulletShape::shot && touch_between(sweep, target).has_value();
    };
    return std::ranges::any_of(std::span{nearby_}.first(count), is_touching) ||
           std::ranges::any_of(state.enemies, is_ramming);
}

}  // namespace hail
