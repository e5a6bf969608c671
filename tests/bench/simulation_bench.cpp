#include "hail/match/match.hpp"
#include "support/arenas.hpp"
#include "support/small_rules.hpp"

#include <benchmark/benchmark.h>

#include <array>
#include <cstring>
#include <vector>

namespace hail {
namespace {

/// A fresh heap hands out blocks in order, which hides what `new` costs. Three lifetimes of churn shuffle it.
constexpr int ageing_ticks = 900;

/// The arguments are the storm's size, pooling and threads.
Match aged_storm(const benchmark::State& state) {
    const BulletStoreOptions options{.pooling = state.range(1) != 0, .threads = static_cast<unsigned>(state.range(2))};
    Match match = Match::create(test::empty_world(), test::small_rules(), {.bullets = options}).value();
    match.queue_storm(static_cast<std::uint32_t>(state.range(0)));
    for (int tick = 0; tick < ageing_ticks; ++tick) {
        match.tick({});
    }
    return match;
}

void storm_tick(benchmark::State& state) {
    Match match = aged_storm(state);
    const BulletStats& stats = match.state().bullets.stats();
    const auto add = [&](const char* name, double value) {
        state.counters[name] = {state.counters[name] + value, benchmark::Counter::kAvgIterations};
    };
    while (state.KeepRunning()) {
        match.tick({});
        add("spawn_ms", stats.spawn_ms);
        add("move_ms", stats.move_ms);
        add("release_ms", stats.release_ms);
        add("examined", stats.examined);
    }
}

void write_instances(benchmark::State& state) {
    const Match match = aged_storm(state);
    constexpr std::array<HalfPlane, 3> wedge{{{0.67F, 0.74F, 90}, {-0.67F, 0.74F, 90}, {0, -1, 3000}}};
    std::vector<BulletInstance> out(match.state().bullets.stats().live);
    std::size_t written = 0;
    while (state.KeepRunning()) {
        written = match.state().bullets.write_instances({.tick_fraction = 0.5F, .bounds = wedge}, out);
        benchmark::ClobberMemory();
    }
    state.counters["written"] = static_cast<double>(written);
}

/// The yardstick: what merely reading and writing a small struct for each bullet would cost.
void copy_32_bytes_a_bullet(benchmark::State& state) {
    const std::vector<char> from(32 * state.range(0), 1);
    std::vector<char> to(from.size());
    while (state.KeepRunning()) {
        std::memcpy(to.data(), from.data(), from.size());
        benchmark::DoNotOptimize(to.data());
        benchmark::ClobberMemory();
    }
}

/// One tick of a store in which there are ten shots for each enemy, at the same density whatever their number.
void shots_against_enemies(benchmark::State& state) {
    const auto count = static_cast<std::uint32_t>(state.range(0));
    const auto half_side_q16 = static_cast<std::int32_t>(integer_sqrt(count)) * metres(20);
    Random random;
    const auto anywhere = [&] {
        return Vec2q{random.between(-half_side_q16, half_side_q16), random.between(-half_side_q16, half_side_q16)};
    };
    std::vector<Target> enemies(count);
    for (Target& enemy : enemies) {
        const Vec2q position = anywhere();
        enemy = {position, position, metres(4)};
    }
    BulletStore store;
    std::vector<Bullet> shots(count / 2);
    while (state.KeepRunning()) {
        for (Bullet& shot : shots) {
            shot = {anywhere(), {0, metres(-3)}, /*remaining_ticks=*/20, {}, Team::player};
        }
        store.spawn(shots);
        benchmark::DoNotOptimize(store.advance({.enemies = enemies}));
    }
}

void storm_sizes(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgNames({"bullets", "pooling", "threads"})->Unit(benchmark::kMicrosecond);
    benchmark->ArgsProduct({{10'000, 100'000, 1'000'000}, {1, 0}, {1}});
}

// A fixed number of iterations, so that each storm is built and aged only once.
BENCHMARK(storm_tick)->Apply(storm_sizes)->Args({1'000'000, 1, 2})->Iterations(600);
BENCHMARK(write_instances)->Apply(storm_sizes)->Iterations(100);
BENCHMARK(copy_32_bytes_a_bullet)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);
BENCHMARK(shots_against_enemies)->Arg(100)->Arg(1'000)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace hail
