#pragma once

#include "hail/core/bullet_instance.hpp"
#include "hail/pool/bullet_view.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace hail {

struct Flight;
struct Life;

/// The two loops that touch every pooled bullet, compiled for one instruction set. All sets give the same results.
struct BulletKernels {
    /// They read whole blocks of this many rows, so the columns are padded with one more.
    static constexpr std::uint32_t block_rows = 64;

    std::string_view target;  ///< Highway's name for the instruction set, such as "AVX2".

    /// Lists the rows from `first` (a multiple of block_rows) up to `last` that wake at `now`; returns how many.
    /// `due` has room for the whole range.
    std::uint32_t (*find_due)(const std::uint16_t* wake_ticks, std::uint32_t first, std::uint32_t last,
                              std::uint16_t now, std::uint32_t* due) = nullptr;

    /// See BulletStore::write_instances.
    std::size_t (*write_instances)(const Flight* flights, const Life* lives, std::uint32_t rows, std::uint16_t now,
                                   const BulletView& view, std::span<BulletInstance> out) = nullptr;
};

/// One for each instruction set that this processor runs, from the widest down to plain scalar code.
[[nodiscard]] std::vector<BulletKernels> supported_kernels();

[[nodiscard]] inline BulletKernels best_kernels() { return supported_kernels().front(); }

}  // namespace hail
