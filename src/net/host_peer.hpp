#pragma once

#include "hail/net/gate.hpp"
#include "hail/net/guest.hpp"
#include "hail/net/hash_record.hpp"
#include "hail/net/peer.hpp"
#include "hail/net/room_options.hpp"
#include "hail/net/seat_table.hpp"

#include <deque>
#include <list>
#include <memory>
#include <optional>

namespace hail::net {

/// Keeps the room's clock, and tells each client every tick. It never waits for one.
class HostPeer final : public Peer {
public:
    /// The options have been checked; their address and password are not read. The transport must outlive it.
    HostPeer(Transport& transport, const HostOptions& options, const std::optional<Lock>& lock);

    void connected(ConnectionId connection, std::uint32_t ip, double now_ms) override;
    void received(ConnectionId connection, std::span<const std::byte> bytes, double now_ms) override;
    /// A guest leaves only by a Goodbye, or by silence.
    void hung_up(ConnectionId connection) override { gate_.hung_up(connection); }
    void step(double now_ms) override;

    void ready() override;
    [[nodiscard]] std::optional<AgreedTick> next_tick(double now_ms) override;
    void report_hash(RoomTick tick, std::uint64_t hash) override { hashes_.add(tick, hash); }
    void leave() override { end(); }
    [[nodiscard]] bool gone() const override;

    void end() { own_status().end_tick = seats_.agreed_ticks(); }
    [[nodiscard]] bool snapshot_wanted(double now_ms) const;
    /// How many ticks the game has taken, which is the tick of a snapshot that it gives now.
    [[nodiscard]] RoomTick taken_ticks() const;
    /// An encoded PackedSnapshot of taken_ticks(), or why there can be none.
    void give_snapshot(const Result<std::shared_ptr<const Bytes>>& snapshot, double now_ms);

    [[nodiscard]] std::uint8_t taken_seats() const { return seats_.taken(); }

private:
    void offer(StampedInput stamped) override;

    void consider(ConnectionId connection, Gate::Applicant applicant, double now_ms);
    [[nodiscard]] Result<SeatId> find_seat(const JoinRequest& request, double now_ms);
    void keep_time(double now_ms);
    void agree_tick(double now_ms);
    void call_roll(double now_ms);
    void finish(double now_ms);
    void tell_all(const HostMessage& message);

    Transport* transport_;
    Gate gate_;
    SeatTable seats_;
    std::list<Guest> guests_;

    std::optional<double> origin_ms_;  // When the room's clock read 0. It moves on while the clock is held.
    std::optional<double> last_tick_sent_ms_;
    double next_roll_ms_ = 0;
    std::deque<AgreedTick> untaken_;  // By the host's own game.
    HashRecord hashes_;
};

}  // namespace hail::net
