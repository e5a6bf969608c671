#include "hail/app/session.hpp"

#include "hail/core/files.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <limits>
#include <thread>

namespace hail {
namespace {

constexpr double tick_budget_ms = 50;     // A frame, so that keys are answered however slow ticks are.
constexpr double start_up_limit_s = 1;    // After this, the game starts on coarse ground.
constexpr double blocked_swap_ms = 1000;  // Longer than a software renderer takes over a frame.

std::uint32_t larger_storm(std::uint32_t bullets) {
    const auto* const next = std::ranges::upper_bound(storm_sizes, bullets);
    return next == storm_sizes.end() ? bullets : *next;
}

std::uint32_t smaller_storm(std::uint32_t bullets) {
    return bullets == 0 ? 0 : *std::prev(std::ranges::lower_bound(storm_sizes, bullets));
}

std::int32_t first_load_distance(const PlayOptions& options, const WorldIndex& world) {
    // At the usual distance a world this small would be resident whole, and show no streaming.
    const std::int32_t usual = StreamSettings{}.load_distance;
    const bool is_small = std::max(world.grid.columns, world.grid.rows) <= 2 * usual + 1;
    return options.load_distance.value_or(is_small ? 1 : usual);
}

}  // namespace

Session::Session(const PlayOptions& options, const World& world, const WorldMemory& memory, Playthrough& game,
                 Coop& coop, Frontend* frontend, Notices& notices, const QuitSignal& quit)
    : options_{&options},
      game_{&game},
      coop_{&coop},
      frontend_{frontend},
      notices_{&notices},
      quit_{&quit},
      headless_gpu_{.budget_bytes = memory.budget_bytes, .peak_bytes = memory.reserved_bytes()},
      headless_sink_{frontend == nullptr ? make_headless_sink(memory) : nullptr},
      streaming_{world, frontend == nullptr ? *headless_sink_ : frontend->display().renderer().tile_sink(),
                 first_load_distance(options, world.index), notices} {}

Result<void> Session::run() {
    skip_ticks();
    if (auto started = streaming_.streamer.start(player_position(), [this] { return skip_frame(); }); !started) {
        return started;
    }
    const bool is_joining = coop_->in_room() && coop_->outlook() == nullptr;  // And so does not know where it will be.
    settle_streaming(is_joining ? 0 : start_up_limit_s);
    streaming_.streamer.set_disk_rate(options_->disk_megabytes_per_s);

    if (options_->bench) {
        obey(UiCommand::start_bench);
    }
    started_s_ = next_frame_s_ = now_s();
    while (run_frame()) {
    }

    if (coop_->in_room() && coop_->outlook() == nullptr && !quitting_ && !quit_->raised()) {
        keep(fail(options_->room.address, "had not let this player in when the run ended"));
    }
    coop_->leave();
    if (options_->bench) {
        keep(bench_->outcome());
    }
    keep(game_->write_outputs());
    if (!options_->stats.empty()) {
        const GpuTotals gpu = frontend_ != nullptr ? frontend_->display().gpu_totals() : headless_gpu_;
        const std::string json = stats_.to_json(*game_, streaming_.streamer, gpu, coop_->figures());
        keep(write_file(options_->stats, std::as_bytes(std::span{json})));
    }
    if (frontend_ != nullptr) {
        keep(frontend_->display().capture().outcome());
    }
    return outcome_;
}

void Session::skip_ticks() {
    FrameSample unused;
    while (game_->ticks_run() < options_->skip_ticks && can_tick() && !quit_->raised()) {
        run_tick(unused);
        if (frontend_ != nullptr) {
            frontend_->compose(1);
        }
    }
}

bool Session::run_frame() {
    frame_started_s_ = now_s();
    FrameSample sample;
    bool paused = false;
    Stopwatch stopwatch;
    if (frontend_ != nullptr) {
        const Frontend::Wishes wishes = frontend_->read_input(streaming_.streamer, {clock_.game_speed(), frozen_});
        std::ranges::for_each(wishes.commands, [this](UiCommand command) { obey(command); });
        paused = wishes.paused;
        quitting_ = quitting_ || wishes.close;
    }
    const double input_ms = stopwatch.lap_ms();
    sample.cpu_ms += input_ms;
    coop_->in_room() ? run_room_ticks(sample) : run_ticks(paused, sample);
    sample.live_bullets = game_->match().state().bullets.stats().live;
    sample.pooling = game_->match().pooling();

    const bool is_last = is_over();
    if (is_last && (is_unpaced() || options_->ticks)) {
        stopwatch.lap_ms();
        settle_streaming(std::numeric_limits<double>::infinity());
        frame_started_s_ += stopwatch.lap_ms() / 1000;  // That wait is no part of the frame.
    }
    ++stats_.frames;
    if (frontend_ == nullptr) {
        stream(sample);
        headless_sink_->end_frame();
    } else {
        frontend_->display().begin_frame(stats_.frames, streaming_.streamer.upload_ready());
        stats_.steady.add_gpu_frame(frontend_->display().renderer().pass_times());
        stream(sample);
        stopwatch.lap_ms();
        frontend_->draw(streaming_.streamer, tick_fraction(), is_last, sample);
        stats_.steady.submit.add(input_ms + stopwatch.lap_ms());
        if (is_last && !options_->screenshot.empty()) {
            keep(frontend_->display().save_screenshot(options_->screenshot));
            frame_started_s_ += stopwatch.lap_ms() / 1000;
        }
        show_frame();
    }

    keep_pace();
    sample.frame_ms = (now_s() - frame_started_s_) * 1000;
    stats_.steady.frame.add(sample.frame_ms);
    if (frontend_ != nullptr) {
        frontend_->end_frame(sample, now_s());
    }
    if (bench_ && !is_last && !bench_->end_frame(sample.frame_ms)) {
        leave_bench();
    }
    if (PatternPreview* const preview = game_->preview()) {
        preview->reload_if_saved(now_s(), *notices_);
    }
    return !is_last;
}

float Session::tick_fraction() const {
    if (coop_->outlook() != nullptr) {
        return coop_->room()->tick_fraction();
    }
    return shows_whole_tick_ ? 1 : clock_.tick_fraction();
}

void Session::show_frame() {
    if (!coop_->in_room()) {
        frontend_->display().show();
        return;
    }
    if (!understudy_) {
        understudy_.emplace([this] { coop_->run_unwatched(); }, blocked_swap_ms);
    }
    understudy_->cover([this] { frontend_->display().show(); });
}

void Session::obey(UiCommand command) {
    if (coop_->obey(command)) {
        return;
    }
    TileStreamer& streamer = streaming_.streamer;
    switch (command) {
        case UiCommand::toggle_pooling:
            game_->toggle_pooling();
            spdlog::info("pooling {}", game_->match().pooling() ? "on" : "off");
            break;
        case UiCommand::storm_up:
        case UiCommand::storm_down:
            game_->set_storm((command == UiCommand::storm_up ? larger_storm : smaller_storm)(game_->storm_bullets()));
            spdlog::info("storm of {} bullets", game_->storm_bullets());
            break;
        case UiCommand::load_distance_up:
        case UiCommand::load_distance_down:
            streamer.set_load_distance(streamer.load_distance() + (command == UiCommand::load_distance_up ? 1 : -1));
            notices_->announce(fmt::format("Load distance {}", streamer.load_distance()));
            break;
        case UiCommand::toggle_freeze: frozen_ = !frozen_; break;
        case UiCommand::step: frozen_ = step_wanted_ = true; break;
        case UiCommand::restart: game_->restart(); break;
        case UiCommand::start_bench:
            bench_.reset();
            frozen_ = step_wanted_ = false;
            bench_ = std::make_unique<BenchFlight>(*options_, *game_, *frontend_, *notices_, load_distance());
            break;
        case UiCommand::leave_bench: leave_bench(); break;
        case UiCommand::restart_under_renderdoc: quitting_ = wants_renderdoc_ = true; break;
        case UiCommand::quit: quitting_ = true; break;
        default: frontend_->obey(command); break;
    }
}

void Session::leave_bench() {
    if (options_->bench) {
        quitting_ = true;
    } else if (bench_) {
        std::exchange(bench_, nullptr)->stop();
    }
}

void Session::run_ticks(bool paused, FrameSample& sample) {
    const bool running = !paused && !frozen_;
    int due = 0;
    if (is_unpaced()) {
        due = running ? 1 : 0;
    } else {
        due = clock_.advance(frame_started_s_, running);
        shows_whole_tick_ = shows_whole_tick_ && !running;
    }
    if (std::exchange(step_wanted_, false)) {
        due = 1;
        shows_whole_tick_ = true;
    }

    const Stopwatch stopwatch;
    for (; due > 0 && can_tick() && stopwatch.elapsed_ms() < tick_budget_ms; --due) {
        run_tick(sample);
    }
    clock_.forgo(due);

    sample.cpu_ms += stopwatch.elapsed_ms();
    sample.running = running;
}

void Session::run_room_ticks(FrameSample& sample) {
    const Stopwatch stopwatch;
    clock_ = {};  // The room has the clock.
    keep(coop_->receive());
    while (coop_->in_room() && stopwatch.elapsed_ms() < tick_budget_ms && run_tick(sample)) {
    }
    if (coop_->in_room()) {
        coop_->steer([this] { return player_input(); });
    }
    sample.cpu_ms += stopwatch.elapsed_ms();
    sample.running = true;
}

bool Session::run_tick(FrameSample& sample) {
    if (game_->ticks_run() == RunStats::warm_up_ticks) {
        stats_.steady = {.gpu_allocations_before =
                             frontend_ != nullptr ? frontend_->display().renderer().allocations() : 0};
        streaming_.streamer.forget_latencies();
    }
    const BulletStats before = game_->match().state().bullets.stats();
    const Stopwatch stopwatch;
    if (!coop_->in_room()) {
        keep(game_->tick(flies_bench() ? BenchFlight::input() : player_input()));
    } else if (!coop_->tick()) {
        return false;
    }
    const double tick_ms = stopwatch.elapsed_ms();
    stats_.steady.sim.add(tick_ms);
    if (flies_bench()) {
        bench_->add_tick(tick_ms);
    }

    // A replay may have jumped to a new match, whose counts start again.
    const BulletStats& after = game_->match().state().bullets.stats();
    const std::uint64_t allocations =
        after.heap_allocations - std::min(before.heap_allocations, after.heap_allocations);
    stats_.steady.heap_allocations += allocations;
    sample.heap_allocations += allocations;
    ++sample.ticks;
    sample.bullet_times.spawn_ms += after.spawn_ms;
    sample.bullet_times.move_ms += after.move_ms;
    sample.bullet_times.release_ms += after.release_ms;
    if (frontend_ != nullptr) {
        frontend_->observe_tick();
    }
    return true;
}

void Session::stream(FrameSample& sample) {
    TileStreamer& streamer = streaming_.streamer;
    // A frozen picture stays still, so that a capture of it can be compared with the screen.
    streamer.set_blend_ms(frontend_ != nullptr && !frozen_ ? detail_blend_ms : 0);
    const Stopwatch stopwatch;
    streamer.update(player_position(), age_.elapsed_ms(), upload_budget_bytes);
    const double elapsed_ms = stopwatch.elapsed_ms();
    sample.cpu_ms += elapsed_ms;
    stats_.steady.stream.add(elapsed_ms);
    stats_.hole_frames += streamer.has_hole() ? 1 : 0;
    stats_.steady.coarse_frames += streamer.player_sector_is_coarse() ? 1 : 0;
}

void Session::keep_pace() {
    const bool has_window = frontend_ != nullptr && !options_->offscreen;
    const int cap_hz = has_window && !options_->seconds ? frontend_->frame_cap_hz() : ticks_per_second;
    if (!is_unpaced() && !flies_bench() && cap_hz != 0) {
        // From the last deadline and not from now, so that oversleeping does not add up.
        next_frame_s_ = std::max(next_frame_s_ + 1.0 / cap_hz, now_s());
        std::this_thread::sleep_for(std::chrono::duration<double>{next_frame_s_ - now_s()});
    }
}

bool Session::is_unpaced() const {
    const bool is_unseen_replay = game_->replay() != nullptr && (options_->no_render || options_->offscreen);
    return !coop_->in_room() && (options_->ticks || (is_unseen_replay && !options_->seconds));
}

bool Session::can_tick() const {
    return outcome_ &&
           (coop_->in_room() ? !coop_->is_over() : !game_->finished() && game_->ticks_run() != options_->ticks);
}

bool Session::is_over() const {
    const bool is_unwatched_bench = options_->bench && (options_->offscreen || options_->bench_seconds);
    return quitting_ || quit_->raised() || !can_tick() || (is_unwatched_bench && !flies_bench()) ||
           (options_->seconds && frame_started_s_ - started_s_ >= *options_->seconds);
}

void Session::settle_streaming(double limit_s) {
    const double deadline_s = now_s() + limit_s;
    TileStreamer& streamer = streaming_.streamer;
    streamer.set_blend_ms(0);  // Nobody sees these frames.
    streamer.settle(
        player_position(), [this] { return skip_frame(); },
        [&] { return now_s() > deadline_s || quitting_ || quit_->raised(); });
    skip_frame();
}

double Session::skip_frame() {
    if (frontend_ == nullptr) {
        headless_sink_->end_frame();
    } else {
        frontend_->display().renderer().begin_frame();
        frontend_->display().renderer().end_frame();
    }
    return age_.elapsed_ms();
}

}  // namespace hail
