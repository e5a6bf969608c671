#include "hail/app/session.hpp"

#include "hail/core/files.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <limits>
#include <thread>

namespace hail {
namespace {

constexpr std::size_t upload_budget_bytes = 1 << 20;  // A frame: four tiles of the built-in worlds.
constexpr double tick_budget_ms = 50;                 // A frame, so that keys are answered however slow ticks are.
constexpr double start_up_limit_s = 1;                // After this, the game starts on coarse ground.
constexpr std::array<std::uint32_t, 5> storm_sizes{0, 10'000, 100'000, 250'000, 1'000'000};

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

Session::Session(const PlayOptions& options, const World& world, Match& match, Frontend* frontend,
                 const QuitSignal& quit)
    : options_{&options},
      match_{&match},
      frontend_{frontend},
      quit_{&quit},
      headless_sink_{frontend == nullptr ? make_headless_sink(world.index) : nullptr},
      streaming_{world, frontend == nullptr ? *headless_sink_ : frontend->renderer().tile_sink(),
                 first_load_distance(options, world.index)},
      storm_bullets_{options.storm_bullets} {
    if (frontend != nullptr) {
        streaming_.streamer.subscribe([frontend](const StreamEvent& event) {
            if (event.kind == StreamEvent::Kind::failed) {
                frontend->ui().toast(ToastKind::error, event.error.message());
            }
        });
    }
    if (storm_bullets_ != 0) {
        match.queue_storm(storm_bullets_);
    }
}

Result<void> Session::run() {
    skip_ticks();
    if (auto started = streaming_.streamer.start(player_position(), [this] { return skip_frame(); }); !started) {
        return started;
    }
    settle_streaming(start_up_limit_s);
    streaming_.streamer.set_disk_rate(options_->disk_megabytes_per_s);

    started_s_ = now_s();
    while (run_frame()) {
    }

    if (!options_->stats.empty()) {
        const GpuTotals gpu = frontend_ != nullptr ? frontend_->gpu_totals() : GpuTotals{};
        const std::string json = stats_.to_json(*match_, streaming_.streamer, gpu);
        if (auto written = write_file(options_->stats, std::as_bytes(std::span{json})); !written) {
            return written;
        }
    }
    return screenshot_outcome_ && frontend_ != nullptr ? frontend_->capture_outcome() : screenshot_outcome_;
}

void Session::skip_ticks() {
    FrameSample unused;
    while (match_->state().ticks < options_->skip_ticks && match_->state().ticks != options_->ticks &&
           !quit_->raised()) {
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
    run_ticks(paused, sample);

    const bool is_last = is_over();
    if (is_last && options_->ticks) {
        stopwatch.lap_ms();
        settle_streaming(std::numeric_limits<double>::infinity());
        frame_started_s_ += stopwatch.lap_ms() / 1000;  // That wait is no part of the frame.
    }
    ++stats_.frames;
    if (frontend_ == nullptr) {
        stream(sample);
        headless_sink_->end_frame();
    } else {
        frontend_->begin_frame(stats_.frames, streaming_.streamer);
        stream(sample);
        stopwatch.lap_ms();
        frontend_->draw(streaming_.streamer, shows_whole_tick_ ? 1 : clock_.tick_fraction(), is_last, sample);
        stats_.steady.submit.add(input_ms + stopwatch.lap_ms());
        if (is_last && !options_->screenshot.empty()) {
            screenshot_outcome_ = frontend_->save_screenshot(options_->screenshot);
            frame_started_s_ += stopwatch.lap_ms() / 1000;
        }
        frontend_->show();
    }

    keep_pace();
    sample.frame_ms = (now_s() - frame_started_s_) * 1000;
    stats_.steady.frame.add(sample.frame_ms);
    if (frontend_ != nullptr) {
        frontend_->record(sample, now_s());
    }
    return !is_last;
}

void Session::obey(UiCommand command) {
    TileStreamer& streamer = streaming_.streamer;
    switch (command) {
        case UiCommand::toggle_pooling:
            match_->set_pooling(!match_->pooling());
            spdlog::info("pooling {}", match_->pooling() ? "on" : "off");
            break;
        case UiCommand::storm_up:
        case UiCommand::storm_down:
            storm_bullets_ = (command == UiCommand::storm_up ? larger_storm : smaller_storm)(storm_bullets_);
            match_->queue_storm(storm_bullets_);
            spdlog::info("storm of {} bullets", storm_bullets_);
            break;
        case UiCommand::load_distance_up:
        case UiCommand::load_distance_down:
            streamer.set_load_distance(streamer.load_distance() + (command == UiCommand::load_distance_up ? 1 : -1));
            frontend_->announce(fmt::format("Load distance {}", streamer.load_distance()));
            break;
        case UiCommand::toggle_freeze: frozen_ = !frozen_; break;
        case UiCommand::step: frozen_ = step_wanted_ = true; break;
        case UiCommand::restart: match_->queue_restart(); break;
        case UiCommand::restart_under_renderdoc: quitting_ = wants_renderdoc_ = true; break;
        case UiCommand::quit: quitting_ = true; break;
        default: frontend_->obey(command); break;
    }
}

void Session::run_ticks(bool paused, FrameSample& sample) {
    const bool running = !paused && !frozen_;
    int due = 0;
    if (options_->ticks) {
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
    for (; due > 0 && match_->state().ticks != options_->ticks && stopwatch.elapsed_ms() < tick_budget_ms; --due) {
        run_tick(sample);
    }
    clock_.forgo(due);

    const BulletStats& bullets = match_->state().bullets.stats();
    sample.cpu_ms += stopwatch.elapsed_ms();
    sample.heap_allocations =
        bullets.heap_allocations - std::exchange(heap_allocations_seen_, bullets.heap_allocations);
    sample.live_bullets = bullets.live;
    sample.pooling = match_->pooling();
    sample.running = running;
}

void Session::run_tick(FrameSample& sample) {
    const BulletStore& bullets = match_->state().bullets;
    if (match_->state().ticks == RunStats::warm_up_ticks) {
        stats_.steady = {.heap_allocations_before = bullets.stats().heap_allocations,
                         .gpu_allocations_before = frontend_ != nullptr ? frontend_->renderer().allocations() : 0};
        streaming_.streamer.forget_latencies();
    }
    const PlayerInput input = frontend_ != nullptr ? frontend_->take_player_input() : PlayerInput{};
    const Stopwatch stopwatch;
    if (options_->autopilot) {
        match_->tick_autopilot();
    } else {
        match_->tick(input);
    }
    stats_.steady.sim.add(stopwatch.elapsed_ms());

    ++sample.ticks;
    sample.bullet_times.spawn_ms += bullets.stats().spawn_ms;
    sample.bullet_times.move_ms += bullets.stats().move_ms;
    sample.bullet_times.release_ms += bullets.stats().release_ms;
    if (frontend_ != nullptr) {
        frontend_->observe_tick();
    }
}

void Session::stream(FrameSample& sample) {
    TileStreamer& streamer = streaming_.streamer;
    const Stopwatch stopwatch;
    streamer.update(player_position(), age_.elapsed_ms(), upload_budget_bytes);
    const double elapsed_ms = stopwatch.elapsed_ms();
    sample.cpu_ms += elapsed_ms;
    stats_.steady.stream.add(elapsed_ms);
    stats_.hole_frames += streamer.has_hole() ? 1 : 0;
    stats_.steady.coarse_frames += streamer.player_sector_is_coarse() ? 1 : 0;
}

void Session::keep_pace() const {
    const bool has_window = frontend_ != nullptr && !options_->offscreen;
    if (options_->seconds || (!options_->ticks && !has_window)) {
        std::this_thread::sleep_for(std::chrono::duration<double>{frame_started_s_ + 1.0 / ticks_per_second - now_s()});
    }
}

bool Session::is_over() const {
    return quitting_ || quit_->raised() || match_->state().ticks == options_->ticks ||
           (options_->seconds && frame_started_s_ - started_s_ >= *options_->seconds);
}

void Session::settle_streaming(double limit_s) {
    const double deadline_s = now_s() + limit_s;
    TileStreamer& streamer = streaming_.streamer;
    while (true) {
        streamer.update(player_position(), skip_frame(), std::numeric_limits<std::size_t>::max());
        if (streamer.settled() || now_s() > deadline_s || quitting_ || quit_->raised()) {
            break;
        }
        std::this_thread::sleep_for(std::chrono::microseconds{250});
    }
    skip_frame();
}

double Session::skip_frame() {
    if (frontend_ == nullptr) {
        headless_sink_->end_frame();
    } else {
        frontend_->renderer().begin_frame();
        frontend_->renderer().end_frame();
    }
    return age_.elapsed_ms();
}

}  // namespace hail
