#pragma once

#include "hail/app/bench_flight.hpp"
#include "hail/app/frontend.hpp"
#include "hail/app/run_stats.hpp"
#include "hail/app/tick_clock.hpp"
#include "hail/app/understudy.hpp"
#include "hail/app/world_streaming.hpp"
#include "hail/platform/process.hpp"

#include <memory>

namespace hail {

/// The loop: input, ticks, streaming and drawing, frame after frame, until the run is over.
class Session {
public:
    /// All must outlive it. The frontend is null with --no-render.
    Session(const PlayOptions& options, const World& world, const WorldMemory& memory, Playthrough& game, Coop& coop,
            Frontend* frontend, Notices& notices, const QuitSignal& quit);

    /// Plays to the end, and writes the outputs that the options ask for.
    [[nodiscard]] Result<void> run();

    [[nodiscard]] bool wants_renderdoc() const { return wants_renderdoc_; }
    [[nodiscard]] std::int32_t load_distance() const { return streaming_.streamer.load_distance(); }

private:
    void skip_ticks();
    /// Returns false after the last frame.
    [[nodiscard]] bool run_frame();
    void obey(UiCommand command);
    void run_ticks(bool paused, FrameSample& sample);
    void run_room_ticks(FrameSample& sample);
    /// False if a room has none to run.
    bool run_tick(FrameSample& sample);
    [[nodiscard]] PlayerInput player_input() {
        return frontend_ != nullptr ? frontend_->take_player_input() : PlayerInput{};
    }
    [[nodiscard]] float tick_fraction() const;
    void show_frame();
    void stream(FrameSample& sample);
    void keep_pace();
    void leave_bench();
    [[nodiscard]] bool flies_bench() const { return bench_ && bench_->flying(); }
    [[nodiscard]] bool can_tick() const;
    /// One tick a frame, as fast as frames come.
    [[nodiscard]] bool is_unpaced() const;
    void keep(const Result<void>& result) { outcome_ = outcome_ ? result : outcome_; }
    [[nodiscard]] bool is_over() const;

    /// Streams without drawing until nothing is in flight, the time is up or the player quits.
    void settle_streaming(double limit_s);
    /// Lets the sink finish its frames, though none is shown. Returns the time in milliseconds.
    double skip_frame();

    [[nodiscard]] double now_s() const { return age_.elapsed_ms() / 1000; }
    [[nodiscard]] Vec2q player_position() const { return game_->match().player().craft.position; }

    const PlayOptions* options_;
    Playthrough* game_;
    Coop* coop_;
    Frontend* frontend_;
    Notices* notices_;
    const QuitSignal* quit_;
    GpuTotals headless_gpu_;                       // What a renderer would have reserved.
    std::unique_ptr<HeadlessSink> headless_sink_;  // In place of the frontend's.
    WorldStreaming streaming_;
    std::unique_ptr<BenchFlight> bench_;

    Stopwatch age_;
    double started_s_ = 0;
    double frame_started_s_ = 0;
    double next_frame_s_ = 0;
    TickClock clock_;
    RunStats stats_;
    Result<void> outcome_;  // The first failure that did not stop the run at once.

    bool frozen_ = false;
    bool step_wanted_ = false;
    bool shows_whole_tick_ = true;  // The frame shows the latest tick itself, and not a moment on the way to it.
    bool quitting_ = false;
    bool wants_renderdoc_ = false;
    std::optional<Understudy> understudy_;  // From the first frame that is shown in a room.
};

}  // namespace hail
