// BulletML beside libbulletml. A row is patterns/CONTENDER/SET, and its figure is the counter ns_per_step: the time of
// a pass over the set, divided by the ticks that its scripts lived for. Only scripts run: no bullet is moved or kept.
//
// CONTENDER
//   libbulletml        runs every script in every tick, until it ends
//   hailfield_awake    does the same
//   hailfield          passes over a script that waits, until its tick comes
// Ours run the game's interpreter, from a small loop that is modelled on the game's and is not the game's own.
// All three reuse their bullets' memory.
// SET
//   debian   the patterns of Kenta Cho's games and of libbulletml's samples, for 400 ticks each
//   swarm    swarm.xml: 2,000 bullets that all steer in every tick
//
// If a contender fires other shots than libbulletml does, or a script leaves its bullet with another direction or
// speed, the row's error begins with "wrong:".

#include "bench/sampling.hpp"
#include "pattern/reference.hpp"

#include <deque>

namespace hail::test {
namespace {

constexpr double rank = 0.5;
constexpr double aim = 180;

/// Our scripts, and the shots that they fire.
class OurScripts final : ScriptHost {
public:
    OurScripts(const Pattern& pattern, bool skips_waits) : pattern_{&pattern}, skips_waits_{skips_waits} {
        for (std::size_t top = 0; top < pattern.top_count(); ++top) {
            tops_.push_back(start_top(pattern, top, 0));
        }
    }
    OurScripts(OurScripts&&) = delete;
    virtual ~OurScripts() = default;

    void tick() {
        ScriptRunner runner{log_.trace.ticks, rank, nullptr};
        const std::size_t count = live_.size();  // Those fired now start in the next tick.
        steps += count + (tops_.empty() ? 0 : 1);
        if (!tops_.empty() && is_over(runner.run(*pattern_, tops_, root_, *this))) {
            tops_.clear();
        }
        std::size_t kept = 0;
        for (std::size_t index = 0; index < live_.size(); ++index) {
            Live bullet = live_[index];
            if (index >= count || run(runner, bullet)) {
                live_[kept++] = bullet;
            } else {
                log_.end_script(bullet.number, bullet.brain->motion);
                free_.push_back(bullet.brain);
            }
        }
        live_.resize(kept);
        ++log_.trace.ticks;
    }

    /// Ends every script where it stands.
    [[nodiscard]] ScriptLog take_log() {
        for (const Live& bullet : live_) {
            log_.end_script(bullet.number, bullet.brain->motion);
        }
        return std::move(log_);
    }

    std::uint64_t steps = 0;

private:
    struct Brain {
        ScriptMotion motion;
        Script script;
    };
    struct Live {
        Brain* brain = nullptr;
        std::uint32_t number = 0;
        std::uint32_t wake_tick = 0;
    };

    static bool is_over(const ScriptOutcome& outcome) { return outcome.ended || outcome.vanished; }

    /// False once it is over.
    bool run(ScriptRunner& runner, Live& bullet) {
        if (skips_waits_ && bullet.wake_tick > log_.trace.ticks) {
            return true;
        }
        auto& [motion, script] = *bullet.brain;
        if (can_glide(script, log_.trace.ticks)) {
            const std::uint32_t wait_ticks = glide(script, motion, log_.trace.ticks);
            bullet.wake_tick = log_.trace.ticks + wait_ticks;
            return wait_ticks != 0;
        }
        const ScriptOutcome outcome = runner.run(*pattern_, {&script, 1}, motion, *this);
        bullet.wake_tick = outcome.wake_tick;
        return !is_over(outcome);
    }

    double aim_degrees() override { return aim; }
    void fire(const ScriptShot& shot) override {
        log_.trace.events.push_back({log_.trace.ticks, shot.motion.direction_degrees, shot.motion.speed});
        if (shot.script == nullptr) {
            return;
        }
        if (free_.empty()) {
            free_.push_back(&brains_.emplace_back());
        }
        *free_.back() = {shot.motion, *shot.script};
        live_.push_back({free_.back(), log_.add_script()});
        free_.pop_back();
    }

    const Pattern* pattern_;
    bool skips_waits_;
    ScriptLog log_;
    std::vector<Script> tops_;
    ScriptMotion root_;
    std::deque<Brain> brains_;  // A deque, so that a brain stays put while it fires more.
    std::vector<Brain*> free_;
    std::vector<Live> live_;
};

/// Patterns that both have read already.
class PatternSet {
public:
    PatternSet(const std::vector<std::filesystem::path>& files, std::uint32_t ticks) : ticks_{ticks} {
        for (const std::filesystem::path& file : files) {
            Member& member = members_.emplace_back(Member{file.string(), Pattern::load(file).value()});
            member.parser = std::make_unique<BulletMLParserTinyXML>(member.file.c_str());
            member.parser->build();
            member.expected = run_theirs(member);
            OurScripts ours{member.pattern, false};
            run_for_ticks([&] { ours.tick(); });
            steps_ += ours.steps;
        }
    }

    void sample(Sampler& sampler, benchmark::State& state, std::string_view contender) {
        const DurationHistogram passes = sample_steps(state, 3, [&] {
            double pass_ms = 0;
            for (const Member& member : members_) {
                ScriptLog log;
                pass_ms += time_ms([&] {
                    log = contender == "libbulletml" ? run_theirs(member) : run_ours(member, contender == "hailfield");
                });
                const std::string fault = difference(log, member.expected);
                sampler.expect(state, fault.empty(), member.file + ": " + fault);
            }
            return pass_ms;
        });
        state.counters["ns_per_step"] = passes.percentile_ms(0.5) * 1e6 / static_cast<double>(steps_);
        state.counters["patterns"] = static_cast<double>(members_.size());
    }

private:
    struct Member {
        std::string file;
        Pattern pattern;
        std::unique_ptr<BulletMLParser> parser;
        ScriptLog expected;
    };

    void run_for_ticks(const auto& tick) const {
        for (std::uint32_t count = 0; count < ticks_; ++count) {
            tick();
        }
    }

    [[nodiscard]] ScriptLog run_ours(const Member& member, bool skips_waits) const {
        OurScripts scripts{member.pattern, skips_waits};
        run_for_ticks([&] { scripts.tick(); });
        return scripts.take_log();
    }

    [[nodiscard]] ScriptLog run_theirs(const Member& member) const {
        ReferenceWorld world{*member.parser, rank, aim};
        run_for_ticks([&] { world.step_scripts_alone(); });
        return world.take_log();
    }

    std::uint32_t ticks_;
    std::deque<Member> members_;
    std::uint64_t steps_ = 0;
};

void add_set(Sampler& sampler, const char* set, const std::vector<std::filesystem::path>& files, std::uint32_t ticks) {
    for (const char* const contender : {"hailfield", "hailfield_awake", "libbulletml"}) {
        const std::string name = fmt::format("patterns/{}/{}", contender, set);
        if (files.empty()) {
            Sampler::add_missing(name, "install noiz2sa-data, rrootage-data and parsec47-data");
            continue;
        }
        sampler.add(
            name, [=] { return std::make_unique<PatternSet>(files, ticks); },
            [=, &sampler](auto& state, PatternSet& patterns) { patterns.sample(sampler, state, contender); });
    }
}

}  // namespace
}  // namespace hail::test

int main(int argc, char** argv) {
    hail::test::Sampler sampler;
    hail::test::add_set(sampler, "debian", hail::test::debian_patterns(), 400);
    hail::test::add_set(sampler, "swarm", {HAIL_SOURCE_DIR "/tests/bench/swarm.xml"}, 200);
    return sampler.run(argc, argv);
}
