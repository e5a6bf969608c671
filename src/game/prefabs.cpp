#include "hail/game/prefabs.hpp"

#include "hail/game/pattern.hpp"

#include <array>

namespace hail {
namespace {

using Pattern = std::span<const Emitter>;

consteval BulletLook pellet(BulletColour colour, double radius_m) {
    return BulletLook::of(BulletShape::pellet, colour, metres(radius_m));
}

constexpr BulletLook amber_rice = BulletLook::of(BulletShape::rice, BulletColour::amber, metres(0.44));
constexpr BulletLook red_rice = BulletLook::of(BulletShape::rice, BulletColour::red, metres(0.5));
constexpr BulletLook violet_orb = BulletLook::of(BulletShape::orb, BulletColour::violet, metres(1.35));

// Every pattern has an aimed or turning part, so that no place is safe for a craft that keeps still.

constexpr std::array turret_fans{Emitter{.look = amber_rice,
                                         .muzzle_q16 = metres(4),
                                         .speed_q16 = metres_per_second(38),
                                         .lifetime_ticks = 240,
                                         .cycle_ticks = 100,
                                         .shots = 6,
                                         .shot_ticks = 4,
                                         .bullets = 7,
                                         .arc = degrees(63),
                                         .aimed = true}};

constexpr std::array turret_rings{Emitter{.look = pellet(BulletColour::red, 0.6),
                                          .muzzle_q16 = metres(4),
                                          .speed_q16 = metres_per_second(24),
                                          .lifetime_ticks = 330,
                                          .cycle_ticks = 110,
                                          .shots = 3,
                                          .shot_ticks = 6,
                                          .bullets = 45,
                                          .aimed = true},
                                  Emitter{.look = violet_orb,
                                          .muzzle_q16 = metres(4),
                                          .speed_q16 = metres_per_second(32),
                                          .lifetime_ticks = 280,
                                          .cycle_ticks = 110,
                                          .delay_ticks = 55,
                                          .bullets = 3,
                                          .arc = degrees(45),
                                          .aimed = true}};

constexpr std::array turret_spiral{Emitter{.look = pellet(BulletColour::magenta, 0.55),
                                           .muzzle_q16 = metres(4),
                                           .speed_q16 = metres_per_second(26),
                                           .lifetime_ticks = 300,
                                           .cycle_ticks = 44,
                                           .shots = 16,
                                           .shot_ticks = 2,
                                           .bullets = 4,
                                           .spin_per_tick = degrees(0.9)}};

constexpr std::array drone_bursts{Emitter{.look = red_rice,
                                          .muzzle_q16 = metres(2),
                                          .speed_q16 = metres_per_second(44),
                                          .lifetime_ticks = 190,
                                          .cycle_ticks = 120,
                                          .shots = 5,
                                          .shot_ticks = 5,
                                          .bullets = 1,
                                          .aimed = true}};

consteval Emitter petal_ring(double muzzle_m, double radius_m) {
    return {.look = pellet(BulletColour::magenta, radius_m),
            .muzzle_q16 = metres(muzzle_m),
            .speed_q16 = metres_per_second(20),
            .lifetime_ticks = 400,
            .cycle_ticks = 80,
            .bullets = 400,
            .spin_per_tick = degrees(22.5 / 80),
            .petals = 8,
            .petal_depth_q16 = one_q16 / 4,
            .gap = degrees(6.5)};
}

constexpr std::array warden_flower{petal_ring(22, 0.55), petal_ring(20, 0.4),
                                   Emitter{.look = amber_rice,
                                           .muzzle_q16 = metres(18),
                                           .speed_q16 = metres_per_second(24),
                                           .lifetime_ticks = 360,
                                           .cycle_ticks = 76,
                                           .shots = 13,
                                           .shot_ticks = 4,
                                           .bullets = 16,
                                           .spin_per_tick = -degrees(0.17)},
                                   Emitter{.look = violet_orb,
                                           .muzzle_q16 = metres(20),
                                           .speed_q16 = metres_per_second(14),
                                           .lifetime_ticks = 450,
                                           .cycle_ticks = 150,
                                           .delay_ticks = 40,
                                           .bullets = 23,
                                           .aimed = true}};

constexpr std::array turret_patterns{Pattern{turret_fans}, Pattern{turret_rings}, Pattern{turret_spiral}};
constexpr std::array drone_patterns{Pattern{drone_bursts}};
constexpr std::array warden_patterns{Pattern{warden_flower}};

constexpr std::array prefabs{EnemyPrefab{.name = "turret",
                                         .radius_q16 = metres(4.5),
                                         .max_health = 14,
                                         .score = 500,
                                         .wind_up_ticks = 50,
                                         .movement = Movement::stationary,
                                         .patterns = turret_patterns},
                             EnemyPrefab{.name = "drone",
                                         .radius_q16 = metres(3.5),
                                         .max_health = 4,
                                         .score = 200,
                                         .wind_up_ticks = 40,
                                         .movement = Movement::circle_and_dart,
                                         .patterns = drone_patterns},
                             EnemyPrefab{.name = "warden",
                                         .radius_q16 = metres(20),
                                         .max_health = 300,
                                         .score = 10'000,
                                         .wind_up_ticks = 90,
                                         .movement = Movement::stationary,
                                         .patterns = warden_patterns}};

}  // namespace

std::span<const EnemyPrefab> built_in_prefabs() { return prefabs; }

}  // namespace hail
