#pragma once

#include "hail/core/fixed.hpp"
#include "hail/pool/object_provider.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace hail {

enum class EventKind : std::uint8_t {
    shot_fired,       ///< At the muzzle.
    enemy_woke,       ///< At the enemy.
    enemy_hit,        ///< At the shot.
    enemy_destroyed,  ///< At the enemy.
    player_hit,       ///< At the craft. In a storm it does no harm.
    player_grazed,    ///< At the bullet.
    player_died,      ///< At the craft.
    player_restarted  ///< At the start.
};

/// Something to show or sound. The rules never read one back.
struct Event {
    EventKind kind = EventKind::shot_fired;
    std::uint8_t player = 0;  ///< Who did or suffered it; 0 for enemy_woke.
    PrefabId prefab = 0;      ///< For an enemy's events.
    Vec2q position;
};

/// The events of one tick. It never allocates: what does not fit is dropped.
class EventList {
public:
    static constexpr std::size_t capacity = 512;

    void add(const Event& event) {
        if (count_ < capacity) {
            events_[count_++] = event;
        }
    }

    void clear() { count_ = 0; }
    [[nodiscard]] std::span<const Event> all() const { return {events_.data(), count_}; }

private:
    std::array<Event, capacity> events_;
    std::size_t count_ = 0;
};

}  // namespace hail
