#include "net/virtual_room.hpp"

#include "hail/net/snapshot_packing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

namespace hail::test {
namespace {

constexpr double step_ms = 2;

/// In place of Argon2, which is slow on purpose.
net::Key quick_key(std::string_view password) {
    net::Key key{};
    std::memcpy(key.data(), password.data(), std::min(key.size(), password.size()));
    return key;
}

std::optional<net::Lock> quick_lock(const std::string& password) {
    return password.empty() ? std::nullopt : std::optional{net::Lock{.key = quick_key(password)}};
}

/// What Room does for the game, without the thread.
struct RoomOfPeer {
    net::Peer* peer = nullptr;
    double now_ms = 0;
    Machine* machine = nullptr;

    [[nodiscard]] net::HostPeer* host() const { return dynamic_cast<net::HostPeer*>(peer); }

    void ready() const { peer->ready(); }
    [[nodiscard]] auto input_due() const { return peer->input_due(now_ms); }
    void send_input(RoomTick tick, const RoomInput& input) const { peer->send_input(tick, input); }
    [[nodiscard]] auto next_tick() const { return peer->next_tick(now_ms); }
    void report_hash(RoomTick tick, std::uint64_t hash) const { peer->report_hash(tick, hash); }
    [[nodiscard]] auto next_desync() const { return peer->next_desync(); }
    [[nodiscard]] bool snapshot_wanted() const { return host() != nullptr && host()->snapshot_wanted(now_ms); }
    void give_snapshot(Bytes state) const {
        machine->packing = {host()->begin_snapshot(), std::move(state)};
        machine->packed_ms = now_ms + machine->packing_ms;
    }
    [[nodiscard]] std::optional<RoomSnapshot> take_snapshot() const {
        auto* client = dynamic_cast<net::ClientPeer*>(peer);
        const auto packed = client != nullptr ? client->take_snapshot() : std::nullopt;
        return packed ? net::unpack_snapshot(*packed) : std::nullopt;
    }
};

void run_game(Machine& machine) {
    if (!machine.game_blocked && machine.clock_ms >= machine.next_frame_ms) {
        machine.next_frame_ms = std::max(machine.next_frame_ms + machine.frame_ms, machine.clock_ms);
        RoomOfPeer room{machine.peer, machine.clock_ms, &machine};
        machine.game.frame(room);
    }
}

}  // namespace

void Wire::send(std::span<const std::byte> packet, double now_ms) {
    constexpr double longest_queue_ms = 200;
    const std::size_t size = packet.size() + net::transport_header_bytes;
    EXPECT_LE(packet.size(), net::max_packet_bytes);
    sent.emplace_back(packet.begin(), packet.end());
    sent_bytes += size;
    if (busy_until_ms > now_ms + longest_queue_ms) {
        return;
    }
    busy_until_ms = std::max(busy_until_ms, now_ms) + static_cast<double>(size) / weather.bytes_per_ms;
    if (random.uniform() < weather.loss) {
        return;
    }
    for (int copies = random.uniform() < weather.duplicates ? 2 : 1; copies > 0; --copies) {
        const auto jitter = static_cast<double>(random.uniform(-1, 1));
        flying.emplace(busy_until_ms + weather.delay_ms + jitter * weather.jitter_ms, sent.back());
    }
}

std::optional<Bytes> Wire::land(double now_ms) {
    if (flying.empty() || flying.begin()->first > now_ms) {
        return std::nullopt;
    }
    return std::move(flying.extract(flying.begin()).mapped());
}

VirtualRoom::VirtualRoom(const HostOptions& options, std::uint64_t seed)
    : random_{seed}, peer_{*this, options, quick_lock(options.password)} {
    host_.peer = &peer_;
    host_.game.random = {random_.next()};
}

Visitor& VirtualRoom::join(const JoinOptions& options, const Weather& weather, std::uint32_t ip) {
    Visitor& visitor = visitors_.emplace_back();
    visitor.client = std::make_unique<net::ClientPeer>(visitor, options);
    visitor.peer = visitor.client.get();
    visitor.password = options.password;
    visitor.born_ms = now_ms_;
    visitor.connection = visitors_.size();
    visitor.set_weather(weather);
    for (Random* random : {&visitor.up.random, &visitor.down.random, &visitor.game.random}) {
        *random = {random_.next()};
    }
    visitor.client->connected(1, 0, 0);
    peer_.connected(visitor.connection, ip, now_ms_);
    return visitor;
}

Visitor& VirtualRoom::enter(const JoinOptions& options, const Weather& weather, std::uint32_t ip) {
    Visitor& visitor = join(options, weather, ip);
    run_until([&] { return visitor.counters().join_ms > 0 || visitor.phase() == RoomPhase::failed; });
    return visitor;
}

void VirtualRoom::send(net::ConnectionId connection, std::span<const std::byte> packet) {
    visitors_.at(connection - 1).down.send(packet, now_ms_);
}

void VirtualRoom::close(net::ConnectionId connection) { visitors_.at(connection - 1).closed = true; }

void VirtualRoom::step_host() {
    host_.clock_ms = now_ms_;
    for (Visitor& visitor : visitors_) {
        while (const auto packet = visitor.up.land(now_ms_)) {
            peer_.received(visitor.connection, *packet, now_ms_);
        }
        if (visitor.closed) {
            peer_.hung_up(visitor.connection);
        }
    }
    peer_.step(now_ms_);
    run_game(host_);
    if (host_.packing && now_ms_ >= host_.packed_ms) {
        const auto& [tick, state] = *host_.packing;
        peer_.give_snapshot(net::pack_snapshot(tick, state), tick, now_ms_);
        host_.packing.reset();
    }
}

void VirtualRoom::step_visitor(Visitor& visitor) const {
    visitor.clock_ms = now_ms_ - visitor.born_ms;
    net::ClientPeer& client = *visitor.client;
    while (const auto packet = visitor.down.land(now_ms_)) {
        client.received(1, *packet, visitor.clock_ms);
    }
    if (client.salt_to_stretch()) {
        client.unlock(quick_key(visitor.password), visitor.clock_ms);
    }
    if (visitor.closed) {
        client.hung_up(1);
    }
    client.step(visitor.clock_ms);
    run_game(visitor);
}

void VirtualRoom::run_for(double duration_ms) {
    for (const double end_ms = now_ms_ + duration_ms; now_ms_ < end_ms;) {
        now_ms_ += step_ms;
        if (!host_.frozen) {
            step_host();
        }
        for (Visitor& visitor : visitors_) {
            if (!visitor.frozen) {
                step_visitor(visitor);
            }
        }
    }
}

void VirtualRoom::run_until(const std::function<bool()>& done) {
    const double end_ms = now_ms_ + 60'000;
    while (!done()) {
        ASSERT_LT(now_ms_, end_ms) << "it never happened";
        run_for(step_ms);
    }
}

void VirtualRoom::finish() {
    peer_.end();
    const auto stopped = [](const Machine& machine) { return machine.frozen || machine.phase() >= RoomPhase::ended; };
    run_until([&] { return stopped(host_) && std::ranges::all_of(visitors_, stopped); });
}

}  // namespace hail::test
