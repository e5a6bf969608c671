#pragma once

#include "fuzz/target.hpp"

#include <filesystem>

// No mutation of a container would pass its checksum. So an input is a container's kind (4 bytes), its version (4) and
// its plain body, and is wrapped afterwards.

namespace hail::test {

/// The input that stands for a sound container.
[[nodiscard]] Bytes unwrapped(const std::filesystem::path& file);

/// An input that starts with "HAIL" is a whole file instead, which tries the header and the zstd frame. Only its
/// checksum is put right.
void write_wrapped(const std::filesystem::path& file, FuzzInput input);

}  // namespace hail::test
