// Saves and replays. What is accepted is also played.

#include "fuzz/containers.hpp"
#include "hail/match/recorder.hpp"
#include "hail/match/replay.hpp"
#include "hail/match/save.hpp"
#include "match/scenes.hpp"

#include <utility>

namespace hail::test {
namespace {

/// Beside an outpost that has woken.
Match skirmish() {
    Match match = start_match({.run = {.start = Vec2q{0, metres(-90)}}, .bullets = few_bullets()});
    fly(match, 100);
    return match;
}

/// Short enough to be played to its end, with commands, several chapters and a jump.
Recording short_recording() {
    Match match = start_match({.bullets = few_bullets()});
    Recorder recorder{match, {.chapter_ticks = 3}};
    const auto tick = [&] {
        match.tick_autopilot();
        recorder.record_tick(match);
    };
    match.queue_teleport({metres(400), metres(-200)});
    tick();
    match.queue_spawn(ObjectKind::turret);
    tick();
    match.queue_storm(100);
    tick();
    match.queue_restart();
    tick();
    Match next = skirmish();
    recorder.record_jump(match, next);
    match = std::move(next);
    tick();
    tick();
    return std::move(recorder).finish(match);
}

void try_save(const std::filesystem::path& file) {
    auto match = read_save(file).and_then([](const Save& save) { return resume(save, few_bullets()); });
    if (accepted(match)) {
        fly(*match, 4);
        // A game that was let in must not come to a state whose own save would be refused.
        HAIL_ASSERT(resume(take_save(*match), few_bullets()));
    }
}

void try_replay(const std::filesystem::path& file) {
    auto replay = Replay::open(file);
    if (!accepted(replay)) {
        return;
    }
    auto match = replay->start(few_bullets());
    bool goes_on = accepted(match);
    for (int steps = 0; goes_on && steps < 10 && !replay->finished(); ++steps) {
        goes_on = accepted(replay->step(*match));
        HAIL_ASSERT(match->seat() < max_players);
    }
}

}  // namespace

FuzzTarget save_target(const ScratchFolder& folder) {
    const std::filesystem::path file = folder / "input.save";
    FuzzTarget target{.seeds = {unwrapped(fixture("boss.save")), unwrapped(fixture("party.save", 2))}};
    Match match = skirmish();
    for (const std::uint32_t storm_bullets : {0U, 100U}) {
        match.queue_storm(storm_bullets);
        fly(match, 3);
        HAIL_ASSERT(write_save(file, take_save(match)));
        target.seeds.push_back(unwrapped(file));
    }
    target.run = [file](FuzzInput input) {
        write_wrapped(file, input);
        try_save(file);
    };
    return target;
}

FuzzTarget replay_target(const ScratchFolder& folder) {
    const std::filesystem::path file = folder / "input.replay";
    FuzzTarget target{.seeds = {unwrapped(fixture("run.replay")), unwrapped(fixture("party.replay", 2))}};
    Recording recording = short_recording();
    // One of another revision is not checked, so it plays on past a mutated input.
    for (const std::uint32_t revision : {rules_revision, rules_revision + 1}) {
        recording.revision = revision;
        HAIL_ASSERT(write_recording(file, recording));
        target.seeds.push_back(unwrapped(file));
    }
    target.run = [file](FuzzInput input) {
        write_wrapped(file, input);
        try_replay(file);
    };
    return target;
}

}  // namespace hail::test
