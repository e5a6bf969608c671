#pragma once

#include "hail/core/handle.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace hail {

/// How full each stretch of a slot table is. The bins widen, by doubling, to cover every slot that was ever used.
struct SlotOccupancy {
    static constexpr std::uint32_t bin_count = 1024;

    std::array<std::uint32_t, bin_count> live{};  ///< Live slots in each bin.
    std::uint32_t bin_shift = 0;

    [[nodiscard]] constexpr std::uint32_t slots_per_bin() const { return 1U << bin_shift; }

    constexpr void widen() {
        for (std::size_t bin = 0; bin < bin_count; ++bin) {
            live[bin] = bin < bin_count / 2 ? live[2 * bin] + live[2 * bin + 1] : 0;
        }
        ++bin_shift;
    }
};

/// Gives lasting handles to things that move from row to row.
///
/// Invariant: a live slot has an odd generation and holds its thing's row. A free slot has an even one and holds the
/// next free slot. Taking and freeing both advance the generation, so no handle from an earlier life matches.
template <class Tag>
class SlotTable {
public:
    /// Makes room for that many live slots.
    void reserve(std::uint32_t count) { slots_.reserve(count); }

    /// Takes the slot that was freed last, which is the likeliest to be in the cache.
    [[nodiscard]] Handle<Tag> acquire(std::uint32_t row) {
        if (first_free_ == none) {
            add_free_slot();
        }
        const std::uint32_t index = first_free_;
        Slot& slot = slots_[index];
        first_free_ = slot.row_or_next;
        slot = {.generation = slot.generation + 1, .row_or_next = row};
        ++occupancy_.live[index >> occupancy_.bin_shift];
        return {index, slot.generation};
    }

    /// The slot is live.
    void release(std::uint32_t index) {
        Slot& slot = slots_[index];
        slot = {.generation = slot.generation + 1, .row_or_next = first_free_};
        first_free_ = index;
        --occupancy_.live[index >> occupancy_.bin_shift];
    }

    [[nodiscard]] bool is_live(Handle<Tag> handle) const {
        return handle.generation % 2 == 1 && handle.slot < slots_.size() &&
               slots_[handle.slot].generation == handle.generation;
    }

    [[nodiscard]] Handle<Tag> handle_of(std::uint32_t index) const { return {index, slots_[index].generation}; }
    [[nodiscard]] std::uint32_t row_of(std::uint32_t index) const { return slots_[index].row_or_next; }
    void set_row(std::uint32_t index, std::uint32_t row) { slots_[index].row_or_next = row; }
    void prefetch(std::uint32_t index) const { __builtin_prefetch(&slots_[index]); }

    [[nodiscard]] const SlotOccupancy& occupancy() const { return occupancy_; }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Slot {
        std::uint32_t generation = 0;
        std::uint32_t row_or_next = none;
    };

    void add_free_slot() {
        first_free_ = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back();
        if (first_free_ >> occupancy_.bin_shift == SlotOccupancy::bin_count) {
            occupancy_.widen();
        }
    }

    std::vector<Slot> slots_;
    std::uint32_t first_free_ = none;
    SlotOccupancy occupancy_;
};

}  // namespace hail
