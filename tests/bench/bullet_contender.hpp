#pragma once

#include "hail/core/hash.hpp"
#include "hail/pool/bullet.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace hail::test {

/// How fast the contenders may assume that the craft is, a tick along each axis: the game's own figure.
inline constexpr std::int32_t craft_speed_q16 = metres(2.25);

/// One way to keep bullets.
class Contender {
public:
    virtual ~Contender() = default;

    /// Spawns, moves every bullet, sweeps it against the craft, and releases those that hit or whose time is up.
    virtual void tick(std::span<const Bullet> fired, const Target& craft) = 0;
    [[nodiscard]] virtual std::uint32_t live() const = 0;
    /// How many the last tick tested, or 0 if it keeps no count.
    [[nodiscard]] virtual std::uint32_t examined() const { return 0; }

    /// Of every live bullet, and of every hit and graze so far.
    [[nodiscard]] std::uint64_t hash() const { return hash_combine(bullets_hash(), touches_hash_); }

protected:
    /// As BulletStore::hash().
    [[nodiscard]] virtual std::uint64_t bullets_hash() const = 0;

    /// Returns whether that spends the bullet. The order of the calls does not matter.
    bool settle(std::uint32_t serial, Vec2q position, Touch touch) {
        touches_hash_ += hash_combine(hash_combine(serial, position.x), static_cast<std::uint64_t>(touch));
        return touch != Touch::graze;
    }

private:
    std::uint64_t touches_hash_ = 0;
};

struct Entrant {
    std::string name;
    /// `peak` is the most bullets that it will hold. Empty if the peer is not installed.
    std::function<std::unique_ptr<Contender>(std::uint32_t peak, bool sleeping)> make;
    std::string package;  ///< The one that it needs, if any.
};

/// What a programmer would pick instead of BulletStore.
[[nodiscard]] std::vector<Entrant> peer_entrants();

}  // namespace hail::test
