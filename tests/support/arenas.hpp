#pragma once

#include "hail/world/world_index.hpp"

namespace hail::test {

/// A square of 200 m sectors, centred on the origin, with nothing in it. `sectors` is odd.
[[nodiscard]] inline WorldIndex empty_world(std::int32_t sectors = 41) {
    return {.name = "test", .grid = {.first = {-sectors / 2, -sectors / 2}, .columns = sectors, .rows = sectors}};
}

/// Three turrets, one of each pattern, and two drones.
[[nodiscard]] inline Encounter outpost_at(Vec2q centre) {
    return {centre,
            {{"turret", centre + Vec2q{metres(-35), 0}},
             {"turret", centre + Vec2q{metres(35), 0}},
             {"turret", centre + Vec2q{0, metres(-30)}},
             {"drone", centre + Vec2q{metres(-15), metres(20)}},
             {"drone", centre + Vec2q{metres(15), metres(20)}}}};
}

[[nodiscard]] inline Encounter warden_at(Vec2q centre) { return {centre, {{"warden", centre}}}; }

}  // namespace hail::test
