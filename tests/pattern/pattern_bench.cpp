#include "pattern/reference.hpp"

#include <benchmark/benchmark.h>

// Each iteration is one tick of one bullet's script. Nothing is moved.

namespace hail {
namespace {

constexpr const char* swarm_file = HAIL_SOURCE_DIR "/tests/pattern/swarm.xml";
constexpr std::int64_t swarm_bullets = 2000;

struct Swarm final : ScriptHost {
    double aim_degrees() override { return 180; }
    void fire(const ScriptShot& shot) override { bullets.emplace_back(shot.motion, *shot.script); }

    std::vector<std::pair<ScriptMotion, Script>> bullets;
};

void swarm_hailfield(benchmark::State& state) {
    const Pattern pattern = Pattern::load(swarm_file).value();
    Swarm swarm;
    ScriptMotion root;
    Script top = start_top(pattern, 0, 0);
    benchmark::DoNotOptimize(ScriptRunner{0, 0.5, nullptr}.run(pattern, {&top, 1}, root, swarm));
    for (std::uint32_t tick = 1; state.KeepRunningBatch(swarm_bullets); ++tick) {
        ScriptRunner runner{tick, 0.5, nullptr};
        for (auto& [motion, script] : swarm.bullets) {
            benchmark::DoNotOptimize(runner.run(pattern, {&script, 1}, motion, swarm));
        }
    }
}

void swarm_libbulletml(benchmark::State& state) {
    BulletMLParserTinyXML parser{swarm_file};
    parser.build();
    test::ReferenceWorld world{parser, 0.5};
    while (state.KeepRunningBatch(swarm_bullets)) {
        world.run_scripts();
    }
}

BENCHMARK(swarm_hailfield);
BENCHMARK(swarm_libbulletml);

}  // namespace
}  // namespace hail
