#include "hail/pool/kernels.hpp"

#include "hail/pool/bullet_row.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Highway includes this file again for each instruction set, each time with another HWY_NAMESPACE.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hail/pool/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::uint32_t block_rows = BulletKernels::block_rows;

static_assert(std::endian::native == std::endian::little, "the kernels read pairs of 16-bit fields as one lane");

/// A bit for each lane, the first lane's lowest.
template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

/// A bit for each row of the block at `first` that lies before `last`.
HWY_INLINE std::uint64_t bits_before(std::uint32_t first, std::uint32_t last) {
    return ~std::uint64_t{0} >> (block_rows - std::min(last - first, block_rows));
}

std::uint32_t find_due(const std::uint16_t* wake_ticks, std::uint32_t first, std::uint32_t last, std::uint16_t now,
                       std::uint32_t* due) {
    const hn::CappedTag<std::uint16_t, block_rows> d;
    const auto nows = hn::Set(d, now);
    std::uint32_t count = 0;
    for (std::uint32_t block = first; block < last; block += block_rows) {
        std::uint64_t bits = 0;
        for (std::size_t lane = 0; lane < block_rows; lane += hn::Lanes(d)) {
            bits |= bits_of(d, hn::Eq(hn::LoadU(d, wake_ticks + block + lane), nows)) << lane;
        }
        for (bits &= bits_before(block, last); bits != 0; bits &= bits - 1) {
            due[count++] = block + std::countr_zero(bits);
        }
    }
    return count;
}

// One bullet to a lane. Integer lanes wrap, as positions do.
using Ints = hn::CappedTag<std::int32_t, block_rows>;
using Floats = hn::RebindToFloat<Ints>;
using IntVector = hn::Vec<Ints>;

/// A bit for each position that is within all of the view's bounds.
HWY_INLINE std::uint64_t bits_in_view(IntVector x, IntVector z, const BulletView& view) {
    const Ints ints;
    const Floats d;
    const auto x_q16 = hn::ConvertTo(d, hn::Sub(x, hn::Set(ints, view.origin.x)));
    const auto z_q16 = hn::ConvertTo(d, hn::Sub(z, hn::Set(ints, view.origin.z)));
    auto inside = hn::Eq(x_q16, x_q16);
    for (const HalfPlane& bound : view.bounds) {
        // No fused multiply-add, so that every instruction set culls the same bullets.
        const auto along =
            hn::Add(hn::Mul(x_q16, hn::Set(d, bound.normal_x)), hn::Mul(z_q16, hn::Set(d, bound.normal_z)));
        inside = hn::And(inside, hn::Le(along, hn::Set(d, bound.distance_m * one_q16)));
    }
    return bits_of(d, inside);
}

/// Makes an instance of each bullet in one vector's worth, and returns a bit for each that is in view.
HWY_INLINE std::uint64_t make_instances(const Flight* flights, const Life* lives, std::uint16_t now,
                                        const BulletView& view, BulletInstance* instances) {
    const Ints d;
    const auto low_half = [&](IntVector v) HWY_ATTR { return hn::And(v, hn::Set(d, 0xFFFF)); };

    IntVector origin_x;
    IntVector origin_z;
    IntVector velocity_x;
    IntVector velocity_z;
    IntVector start_and_end;
    IntVector look_and_owner;
    hn::LoadInterleaved4(d, reinterpret_cast<const std::int32_t*>(flights), origin_x, origin_z, velocity_x, velocity_z);
    hn::LoadInterleaved2(d, reinterpret_cast<const std::int32_t*>(lives), start_and_end, look_and_owner);
    const auto lead = hn::Set(d, view.lead_ticks);
    const auto age = hn::Add(low_half(hn::Sub(hn::Set(d, now), start_and_end)), lead);
    const auto remaining = hn::Sub(low_half(hn::Sub(hn::ShiftRight<16>(start_and_end), hn::Set(d, now))), lead);

    // Flight::position_at, and then back by the part of this tick that the frame has not reached.
    const auto back_q8 = hn::Set(d, static_cast<std::int32_t>((1 - view.tick_fraction) * 256));
    const auto along = [&](IntVector origin, IntVector velocity) HWY_ATTR {
        return hn::Sub(hn::Add(origin, hn::Mul(velocity, age)), hn::ShiftRight<8>(hn::Mul(velocity, back_q8)));
    };
    const auto x = along(origin_x, velocity_x);
    const auto z = along(origin_z, velocity_z);

    const auto velocity =
        hn::Or(low_half(hn::ShiftRight<8>(velocity_x)), hn::ShiftLeft<16>(hn::ShiftRight<8>(velocity_z)));
    const auto ticks = hn::Or(hn::ShiftLeft<16>(hn::Min(age, hn::Set(d, 255))),
                              hn::ShiftLeft<24>(hn::Min(remaining, hn::Set(d, 255))));
    hn::StoreInterleaved4(x, z, velocity, hn::Or(low_half(look_and_owner), ticks), d,
                          reinterpret_cast<std::int32_t*>(instances));
    return bits_in_view(x, z, view) & bits_of(d, hn::Gt(remaining, hn::Zero(d)));
}

/// Moves the instances whose bits are set to the front of their block, and returns how many they are.
HWY_INLINE std::size_t close_up(BulletInstance* block, std::uint64_t bits) {
    std::size_t count = std::countr_one(bits);  // These are in place already. Often that is all of them.
    for (bits &= bits + 1; bits != 0; bits &= bits - 1) {
        block[count++] = block[std::countr_zero(bits)];
    }
    return count;
}

std::size_t write_instances(const Flight* flights, const Life* lives, std::uint32_t rows, std::uint16_t now,
                            const BulletView& view, std::span<BulletInstance> out) {
    // Culling happens here, in the cache, so that `out` sees nothing but long runs of writes.
    constexpr std::uint32_t batch_rows = 4 * block_rows;
    alignas(64) std::array<BulletInstance, batch_rows> kept;

    std::size_t written = 0;
    for (std::uint32_t batch = 0; batch < rows && written < out.size(); batch += batch_rows) {
        std::size_t count = 0;
        for (std::uint32_t block = batch; block < std::min(batch + batch_rows, rows); block += block_rows) {
            BulletInstance* const made = &kept[count];
            std::uint64_t bits = 0;
            for (std::size_t lane = 0; lane < block_rows; lane += hn::Lanes(Ints{})) {
                bits |= make_instances(flights + block + lane, lives + block + lane, now, view, made + lane) << lane;
            }
            count += close_up(made, bits & bits_before(block, rows));
        }
        count = std::min(count, out.size() - written);
        std::memcpy(out.data() + written, kept.data(), count * sizeof(BulletInstance));
        written += count;
    }
    return written;
}

BulletKernels kernels() { return {hwy::TargetName(HWY_TARGET), find_due, write_instances}; }

}  // namespace
}  // namespace hail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hail {

HWY_EXPORT(kernels);

std::vector<BulletKernels> supported_kernels() {
    // Highway's own dispatch keeps one choice for the whole process. Reading its table lets each store have its own.
    const std::span table{HWY_DISPATCH_TABLE(kernels)};
    std::vector<BulletKernels> supported;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::ChosenTarget choice;
        choice.Update(target);
        supported.push_back(table[table.size() == 1 ? 0 : choice.GetIndex()]());
    }
    return supported;
}

}  // namespace hail
#endif
