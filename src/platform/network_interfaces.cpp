#include "hail/platform/network_interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

#include <algorithm>
#include <cstring>

namespace hail {
namespace {

std::uint32_t ip_of(const sockaddr* address) {
    sockaddr_in internet{};
    std::memcpy(&internet, address, sizeof internet);
    return ntohl(internet.sin_addr.s_addr);
}

}  // namespace

std::vector<std::uint32_t> broadcast_addresses() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        return {};
    }
    std::vector<std::uint32_t> found;
    constexpr unsigned wanted_flags = IFF_UP | IFF_BROADCAST;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr == nullptr || entry->ifa_netmask == nullptr || entry->ifa_addr->sa_family != AF_INET ||
            (entry->ifa_flags & wanted_flags) != wanted_flags) {
            continue;
        }
        // From the mask, since an interface that was set up by hand often states no broadcast address.
        const std::uint32_t host_bits = ~ip_of(entry->ifa_netmask);
        const std::uint32_t broadcast = ip_of(entry->ifa_addr) | host_bits;
        if (host_bits > 1 && std::ranges::find(found, broadcast) == found.end()) {
            found.push_back(broadcast);
        }
    }
    freeifaddrs(first);
    return found;
}

}  // namespace hail
