// The game's own prefabs, through its own providers. A row is prefabs/KIND/VARIANT, where KIND is enemies, pickups or
// effects and VARIANT is pooled or plain. Its counters are ns_per_life, for one spawn and one despawn, and
// created_per_life, the share of spawns that had to make an object.
//
// A wave brings as many of each prefab as its table prewarms, in a shuffled order, and then they all end in another.
// If the two variants do not bring the same objects to life, the row's error begins with "wrong:".

#include "bench/sampling.hpp"
#include "hail/core/hash.hpp"
#include "hail/game/game.hpp"
#include "support/arenas.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hail::test {
namespace {

constexpr int waves_per_sample = 5'000;

template <class T>
void shuffle(std::vector<T>& things, Random& random) {
    for (auto left = static_cast<std::uint32_t>(things.size()); left > 1; --left) {
        std::swap(things[left - 1], things[random.below(left)]);
    }
}

// Each reads what a life begins with, and then spoils it, which the next life must not show.
std::uint64_t use(Enemy& enemy) { return std::exchange(enemy.health, 0) + enemy.scripts.size(); }
std::uint64_t use(Pickup& pickup) { return std::exchange(pickup.ticks_left, 1); }
std::uint64_t use(Effect& effect) { return std::exchange(effect.ticks_left, 1); }

template <class T>
class Waves {
public:
    using Member = ObjectProvider<T> GameState::*;

    Waves(const Rules& rules, Member member, bool pooling) : state_{rules}, provider_{&(state_.*member)} {
        for (std::size_t number = 0; number < provider_->prefab_count(); ++number) {
            const auto prefab = static_cast<PrefabId>(number);
            wave_.insert(wave_.end(), provider_->idle_count(prefab), prefab);
        }
        handles_.resize(wave_.size());
        provider_->set_pooling(pooling);
    }

    void sample(Sampler& sampler, benchmark::State& state, const char* kind) {
        const std::uint64_t created_before = provider_->stats().created;
        const DurationHistogram waves = sample_steps(state, waves_per_sample, [&] { return wave_ms(); });
        const auto lives = static_cast<double>(wave_.size());
        state.counters["ns_per_life"] = waves.percentile_ms(0.5) * 1e6 / lives;
        state.counters["created_per_life"] =
            static_cast<double>(provider_->stats().created - created_before) / (lives * waves_per_sample);
        sampler.expect(state, provider_->size() == 0, "some objects outlived their wave");
        sampler.expect_same(state, fmt::format("{} {}", kind, ++samples_), hash_);
    }

private:
    double wave_ms() {
        shuffle(wave_, random_);
        const double spawn_ms = time_ms([&] {
            std::ranges::transform(wave_, handles_.begin(), [&](PrefabId id) { return provider_->spawn(id).handle; });
        });
        for (auto& entry : *provider_) {
            hash_ = mix(hash_ + entry.prefab) + use(entry.object);
        }
        shuffle(handles_, random_);
        return spawn_ms + time_ms([&] { std::ranges::for_each(handles_, [&](auto id) { provider_->despawn(id); }); });
    }

    GameState state_;
    ObjectProvider<T>* provider_;
    Random random_;
    std::vector<PrefabId> wave_;
    std::vector<Handle<T>> handles_;
    std::uint64_t hash_ = 0;
    int samples_ = 0;
};

template <class T>
void add_kind(Sampler& sampler, const Rules& rules, const char* kind, ObjectProvider<T> GameState::* member) {
    for (const bool pooling : {true, false}) {
        sampler.add(
            fmt::format("prefabs/{}/{}", kind, pooling ? "pooled" : "plain"),
            [=, &rules] { return std::make_unique<Waves<T>>(rules, member, pooling); },
            [=, &sampler](auto& state, Waves<T>& waves) { waves.sample(sampler, state, kind); });
    }
}

}  // namespace
}  // namespace hail::test

int main(int argc, char** argv) {
    using namespace hail;
    const auto rules = read_rule_sources(HAIL_SOURCE_DIR "/assets").and_then([](const RuleSources& sources) {
        return load_rules(test::empty_world(), sources);
    });
    if (!rules) {
        fmt::print(stderr, "{}\n", rules.error().message());
        return 1;
    }
    test::Sampler sampler;
    test::add_kind(sampler, *rules, "enemies", &GameState::enemies);
    test::add_kind(sampler, *rules, "pickups", &GameState::pickups);
    test::add_kind(sampler, *rules, "effects", &GameState::effects);
    return sampler.run(argc, argv);
}
