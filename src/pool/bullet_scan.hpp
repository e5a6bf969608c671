#pragma once

#include "hail/pool/bullet_row.hpp"
#include "hail/pool/hit_test.hpp"
#include "hail/pool/kernels.hpp"
#include "hail/pool/slot_table.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace hail {

/// What one thread found in its share of the rows. Aligned so that no two threads write one cache line.
struct alignas(64) ScanResult {
    std::vector<Contact> contacts;
    std::span<const std::uint32_t> expired_rows;  ///< In ascending order.
    std::uint32_t examined = 0;
};

/// The heart of a tick, for either kind of rows: find the bullets that wake now, test each, and put it back to sleep.
///
/// Threads: several may run() at once on ranges that do not overlap. It writes only those rows' wake ticks.
template <class Rows>
struct BulletScan {
    /// Few enough that a stretch's due bullets are still in the cache when their turn comes.
    static constexpr std::uint32_t stretch_rows = 256 * BulletKernels::block_rows;

    Rows& rows;
    const SlotTable<Bullet>& slots;
    const PlayerWatch& watch;
    const EnemyGrid& enemies;
    const BulletKernels& kernels;
    std::uint16_t now;

    /// `first` is a multiple of block_rows. `scratch` has a place for each row, and ends up holding the expired ones.
    void run(std::uint32_t first, std::uint32_t last, std::uint32_t* scratch, ScanResult& result) const {
        result.contacts.clear();
        result.examined = 0;
        std::uint32_t expired = 0;
        for (std::uint32_t from = first; from < last; from += stretch_rows) {
            std::uint32_t* const list = scratch + expired;
            const std::span due{list, rows.find_due(kernels, from, std::min(from + stretch_rows, last), now, list)};
            // Due bullets lie far apart. Ask for them all first, so that the waits for memory overlap.
            for (const std::uint32_t row : due) {
                __builtin_prefetch(&rows.flight(row));
                __builtin_prefetch(&rows.life(row));
            }
            for (const std::uint32_t row : due) {
                if (!examine(row, result.contacts)) {
                    scratch[expired++] = row;
                }
            }
            result.examined += static_cast<std::uint32_t>(due.size());
        }
        result.expired_rows = {scratch, expired};
    }

private:
    /// False if that was the bullet's last move.
    bool examine(std::uint32_t row, std::vector<Contact>& contacts) const {
        const Flight flight = rows.flight(row);
        const Life life = rows.life(row);
        const Sweep sweep = sweep_of(flight, life, now);
        const std::int32_t remaining_ticks = life.remaining_at(now);

        std::int32_t sleep_ticks = 1;  // Enemies are many and may be anywhere, so a player's bullet never sleeps.
        if (life.team == Team::enemy) {
            sleep_ticks = test_against_players(row, sweep, remaining_ticks, contacts);
        } else if (const auto hit = enemies.first_hit(sweep)) {
            contacts.push_back(contact(row, sweep, hit->target, hit->touch));
        }
        rows.wake_tick(row) = static_cast<std::uint16_t>(now + sleep_ticks);
        return remaining_ticks > 0;
    }

    /// Returns how long the bullet may sleep: until it could touch a player, or else until its last tick.
    std::int32_t test_against_players(std::uint32_t row, const Sweep& sweep, std::int32_t remaining_ticks,
                                      std::vector<Contact>& contacts) const {
        std::int32_t sleep_ticks = std::min(remaining_ticks, PlayerWatch::max_sleep_ticks);
        for (std::uint32_t index = 0; const Target& player : watch.players()) {
            if (is_close(sweep, player)) [[unlikely]] {
                if (const auto touch = touch_between(sweep, player)) {
                    contacts.push_back(contact(row, sweep, index, *touch));
                }
            }
            sleep_ticks = std::max(watch.safe_ticks(sweep, player, sleep_ticks), 1);
            ++index;
        }
        return sleep_ticks;
    }

    [[nodiscard]] Contact contact(std::uint32_t row, const Sweep& sweep, std::uint32_t target, Touch touch) const {
        return {.bullet = slots.handle_of(rows.identity(row).slot),
                .serial = rows.identity(row).serial,
                .target = target,
                .position = sweep.to,
                .team = rows.life(row).team,
                .owner = rows.life(row).owner,
                .touch = touch};
    }
};

}  // namespace hail
