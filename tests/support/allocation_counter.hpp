#pragma once

#include <cstdint>

namespace hail::test {

/// Heap allocations so far, on every thread of this program. Subtract one reading from another.
[[nodiscard]] std::uint64_t allocations_so_far();

}  // namespace hail::test
