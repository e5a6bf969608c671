// Ways to keep bullets, side by side. A row is bullets/CONTENDER/SCENE/COUNT, and its figure is the counter
// ns_per_bullet: the median tick of a sample, divided by COUNT. (The library's own times include making the scene.)
// The store's rows also have `examined`: the bullets that woke in a tick, on average.
//
// CONTENDER
//   pool                  BulletStore, as the game runs it
//   pool_scalar           the same with no vector code
//   pooling_off           BulletStore after the P key
//   new_delete            a vector of pointers, with one new and one delete for each bullet
//   new_delete_prefetch   the same, asking for each bullet ahead of its turn
//   mimalloc, pmr_pool, boost_pool   as new_delete, from those allocators
//   colony, free_list     structs in a plf::colony, and in an array with holes
//   memcpy                the yardstick: a copy of 32 bytes for each bullet
// All of those skip work in the same way: a bullet sleeps until it could reach the craft. With "_awake" after its name,
// a contender tests every bullet in every tick instead. Compare rows of one kind. From new_delete, the steps to
// boost_pool, pool_scalar and pool are what allocation, layout and vector code give; pool_awake to pool is skipping.
//
// SCENE
//   steady   COUNT bullets that live four to five seconds, and are replaced as they go
//   burst    the same, just after three times as many more have all died in one tick. Of the "_awake", only the
//            pool has this row
//
// The label is a hash of the bullets and of what they touched. If two contenders differ, the row's error begins with
// "wrong:" and the exit status is 1. The error of a peer that is not installed begins with "missing:".

#include "bench/bullet_contender.hpp"
#include "bench/sampling.hpp"
#include "hail/core/random.hpp"
#include "hail/core/trigonometry.hpp"
#include "hail/pool/bullet_store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace hail::test {
namespace {

constexpr std::uint32_t burst_per_bullet = 3;
constexpr std::uint32_t largest_count = 10'000'000;

class StoreContender final : public Contender {
public:
    explicit StoreContender(const BulletStoreOptions& options) : store_{options} {}

    void tick(std::span<const Bullet> fired, const Target& craft) override {
        store_.spawn(fired);
        for (const Contact& contact : store_.advance({.players = {&craft, 1}})) {
            if (settle(contact.serial, contact.position, contact.touch)) {
                store_.release(contact.bullet);
            }
        }
    }

    [[nodiscard]] std::uint32_t live() const override { return store_.stats().live; }
    [[nodiscard]] std::uint32_t examined() const override { return store_.stats().examined; }

private:
    [[nodiscard]] std::uint64_t bullets_hash() const override { return store_.hash(); }

    BulletStore store_;
};

Entrant store_entrant(std::string name, bool pooling, const BulletKernels& kernels) {
    return {std::move(name), [=](std::uint32_t peak, bool sleeping) {
                return std::make_unique<StoreContender>(BulletStoreOptions{.pooling = pooling,
                                                                           .prewarm_bullets = peak,
                                                                           .limit_bullets = peak,
                                                                           .player_speed_q16 = craft_speed_q16,
                                                                           .sleeping = sleeping,
                                                                           .kernels = kernels});
            }};
}

/// A craft that circles in a field of bullets as dense and as fast as a storm's. It is the same for every contender.
class Churn {
public:
    Churn(std::unique_ptr<Contender> contender, std::uint32_t count, int settling_ticks)
        : contender_{std::move(contender)},
          count_{count},
          half_side_q16_{static_cast<std::int32_t>(integer_sqrt(count)) * metres(1.5)} {
        // A fresh heap hands out blocks in order, which hides what `new` costs. Short lives shuffle it soonest:
        // these are five lifetimes.
        run(15, 1, 5);
        run(5, 1, 270);  // What is left of lives that began at all times.
        run(settling_ticks, shortest_ticks, longest_ticks);
    }

    [[nodiscard]] double tick_ms() { return tick_ms(count_ - contender_->live(), shortest_ticks, longest_ticks); }

    void burst() {
        ++bursts_;
        const std::uint32_t missing = count_ - contender_->live();
        tick_ms(burst_per_bullet * count_, 2, 2);
        tick_ms(missing, shortest_ticks, longest_ticks);
    }

    /// Two churns of one count with the same history are in the same state.
    [[nodiscard]] std::string history() const { return fmt::format("{}/{}/{}", count_, ticks_, bursts_); }
    [[nodiscard]] std::uint32_t examined() const { return contender_->examined(); }
    [[nodiscard]] std::uint64_t hash() const { return contender_->hash(); }

private:
    static constexpr std::int32_t shortest_ticks = 4 * ticks_per_second;
    static constexpr std::int32_t longest_ticks = 5 * ticks_per_second;

    void run(int ticks, std::int32_t shortest, std::int32_t longest) {
        for (int tick = 0; tick < ticks; ++tick) {
            tick_ms(count_ - contender_->live(), shortest, longest);
        }
    }

    /// Fires that many, with lives in that range, and times the contender alone.
    double tick_ms(std::uint32_t fired, std::int32_t shortest, std::int32_t longest) {
        fired_.resize(fired);
        for (Bullet& bullet : fired_) {
            bullet = {anywhere_within(half_side_q16_), anywhere_within(metres(1.25)),
                      static_cast<std::uint16_t>(random_.between(shortest, longest)),
                      BulletLook::of(BulletShape::pellet, BulletColour::magenta, metres(0.5))};
        }
        const Target craft{craft_at(ticks_), craft_at(ticks_ + 1), metres(0.3), metres(2.5)};
        ++ticks_;
        return time_ms([&] { contender_->tick(fired_, craft); });
    }

    Vec2q anywhere_within(std::int32_t limit_q16) {
        return {random_.between(-limit_q16, limit_q16), random_.between(-limit_q16, limit_q16)};
    }

    static Vec2q craft_at(int tick) { return from_bearing(static_cast<Angle>(tick * degrees(1)), metres(60)); }

    std::unique_ptr<Contender> contender_;
    std::uint32_t count_;
    std::int32_t half_side_q16_;
    Random random_;
    std::vector<Bullet> fired_;
    int ticks_ = 0;
    int bursts_ = 0;
};

template <class Step>
void measure(benchmark::State& state, std::uint32_t count, int ticks, Step timed_step) {
    state.counters["ns_per_bullet"] = sample_steps(state, ticks, timed_step).percentile_ms(0.5) * 1e6 / count;
}

int steady_ticks(std::uint32_t count) { return static_cast<int>(std::clamp(9'000'000 / count, 9U, 300U)); }

/// Sleepers wake at a steady rate only after a whole lifetime, once there are bullets of every age. Age is nothing to a
/// contender that tests them all, so those are spared the wait at the count where it would take minutes.
int settling_ticks(bool sleeping, std::uint32_t count) { return sleeping || count != 1'000'000 ? 300 : 20; }

void sample_churn(Sampler& sampler, benchmark::State& state, Churn& churn, std::uint32_t count, int ticks) {
    double examined = 0;
    measure(state, count, ticks, [&] {
        const double tick_ms = churn.tick_ms();
        examined += churn.examined();
        return tick_ms;
    });
    if (examined > 0) {
        state.counters["examined"] = {examined, benchmark::Counter::kAvgIterations};
    }
    sampler.expect_same(state, churn.history(), churn.hash());
}

/// The row of bursts, if there is one, takes up the churn that the steady row has left.
void add_scenes(Sampler& sampler, const Entrant& entrant, bool sleeping, bool bursts, std::uint32_t count) {
    const auto name = [&](const char* scene) {
        return fmt::format("bullets/{}{}/{}/{}", entrant.name, sleeping ? "" : "_awake", scene, count);
    };
    if (!entrant.make) {
        Sampler::add_missing(name("steady"), fmt::format("{} is not installed", entrant.package));
        return;
    }
    const std::uint32_t peak = bursts ? (1 + burst_per_bullet) * count : count;
    const auto make = [=] {
        return std::make_unique<Churn>(entrant.make(peak, sleeping), count, settling_ticks(sleeping, count));
    };
    sampler.add(name("steady"), make, [=, &sampler](benchmark::State& state, Churn& churn) {
        sample_churn(sampler, state, churn, count, steady_ticks(count));
    });
    if (bursts) {
        sampler.add_sequel(name("burst"), name("steady"), make, [=, &sampler](benchmark::State& state, Churn& churn) {
            churn.burst();
            sample_churn(sampler, state, churn, count, 9);
        });
    }
}

void add_yardstick(Sampler& sampler, std::uint32_t count) {
    sampler.add(
        fmt::format("bullets/memcpy/steady/{}", count), [=] { return std::make_unique<BulletCopy>(count); },
        [=](benchmark::State& state, BulletCopy& copy) {
            measure(state, count, steady_ticks(count), [&] { return copy.copy_ms(); });
        });
}

void add_rows(Sampler& sampler) {
    std::vector entrants{store_entrant("pool", true, best_kernels()),
                         store_entrant("pool_scalar", true, supported_kernels().back()),
                         store_entrant("pooling_off", false, best_kernels())};
    std::ranges::move(peer_entrants(), std::back_inserter(entrants));
    for (const std::uint32_t count : {10'000, 100'000, 1'000'000}) {
        add_yardstick(sampler, count);
        for (const Entrant& entrant : entrants) {
            add_scenes(sampler, entrant, /*sleeping=*/true, /*bursts=*/true, count);
            add_scenes(sampler, entrant, /*sleeping=*/false, /*bursts=*/&entrant == &entrants.front(), count);
        }
    }
    add_yardstick(sampler, largest_count);
    for (const bool sleeping : {true, false}) {
        add_scenes(sampler, entrants.front(), sleeping, /*bursts=*/false, largest_count);
    }
}

}  // namespace
}  // namespace hail::test

int main(int argc, char** argv) {
    hail::test::Sampler sampler;
    hail::test::add_rows(sampler);
    return sampler.run(argc, argv);
}
