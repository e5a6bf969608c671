#pragma once

#include "hail/core/bytes.hpp"
#include "hail/core/error.hpp"
#include "hail/net/address.hpp"
#include "hail/net/token_bucket.hpp"
#include "hail/net/transport.hpp"

#include <enet/enet.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace hail::net {

/// An ENet host, as a Transport. ENet makes the connections, which proves the other side's address, and carries their
/// packets. Those are all unreliable: piece_stream.hpp says why.
///
/// Threads: one at a time.
class Endpoint final : public Transport {
public:
    struct Event {
        enum class Kind : std::uint8_t { connected, received, disconnected };

        Kind kind = Kind::received;
        ConnectionId connection = 0;
        std::uint32_t ip = 0;
        Bytes packet;
    };

    [[nodiscard]] static Result<std::unique_ptr<Endpoint>> listen(NetAddress address);
    /// It keeps trying until it is answered, and accepts no other connection.
    [[nodiscard]] static Result<std::unique_ptr<Endpoint>> call(NetAddress host);

    /// Takes over the host. `called` is empty if it listens.
    Endpoint(ENetHost* host, std::optional<NetAddress> called);
    ~Endpoint() override;

    void send(ConnectionId connection, std::span<const std::byte> packet) override;
    void close(ConnectionId connection) override;

    /// Sends what is queued, waits until something comes or the time is up, and returns a bounded number of events.
    [[nodiscard]] std::vector<Event> exchange(std::uint32_t timeout_ms);

    [[nodiscard]] NetAddress address() const;
    /// Over a connection's rate limit.
    [[nodiscard]] std::uint64_t dropped_packets() const;

private:
    /// What goes with one of ENet's peers.
    struct Slot {
        ConnectionId connection = 0;  // 0 until it has connected.
        std::optional<double> half_open_since_ms;
        std::optional<TokenBucket> datagrams;  // A client is limited. A host, which sends snapshots, is not.
        std::optional<TokenBucket> packets;    // One datagram can hold hundreds.
        std::uint64_t dropped = 0;
    };

    static int ENET_CALLBACK limit_rate(ENetHost* host, ENetEvent* event);

    [[nodiscard]] std::span<ENetPeer> peers() const { return {host_->peers, host_->peerCount}; }
    [[nodiscard]] ENetPeer* find(ConnectionId connection) const;
    void prepare(ENetPeer& peer);
    void welcome(ENetPeer& peer, std::vector<Event>& events);
    void translate(const ENetEvent& event, std::vector<Event>& events);
    void limit_half_open();

    ENetHost* host_;
    std::optional<NetAddress> called_;
    std::vector<Slot> slots_;
    ConnectionId last_connection_ = 0;
};

}  // namespace hail::net
