#include "hail/app/frontend.hpp"

#include "hail/app/data_folders.hpp"
#include "hail/app/output_files.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace hail {
namespace {

constexpr double minimised_wait_s = 0.05;

const char* on_or_off(bool on) { return on ? "on" : "off"; }

Extent extent_of(SurfaceSize size) { return {size.width_px, size.height_px}; }

/// Room for the whole storm from its first frame, so that the ring grows once and not as the storm builds.
std::size_t bullets_to_expect(const GameState& state) {
    return std::max<std::size_t>(state.bullets.stats().live, state.storm.bullets + state.storm.bullets / 16);
}

}  // namespace

Result<std::unique_ptr<Surface>> open_surface(const PlayOptions& options) {
    // A run of a set length keeps its own pace, and is there to be checked.
    SurfaceOptions surface{.scale_to_monitor = !options.size,
                           .fullscreen = options.fullscreen,
                           .vsync = options.vsync && !options.is_batch(),
                           .debug_context = options.is_batch()};
    if (options.size) {
        surface.size = {options.size->width, options.size->height};
    }
    return options.offscreen ? open_offscreen(surface) : open_window(surface);
}

Result<std::unique_ptr<Frontend>> Frontend::open(const PlayOptions& options, const World& world,
                                                 const ModelPack& actors, const Match& match) {
    auto actor_models = ActorModels::find(actors, world.models.models.size(), match.rules());
    if (!actor_models) {
        return fail(actor_models);
    }
    FrameCapture capture{options};
    auto surface = open_surface(options);
    if (!surface) {
        return fail(surface);
    }
    auto device = GlDevice::open((*surface)->gl_loader());
    if (!device) {
        return fail(device);
    }
    ModelPack models = world.models;
    models.append(actors);
    const RenderQuality usual = (*device)->is_software() ? RenderQuality::low : RenderQuality::high;
    auto renderer = Renderer::create(**device, world, models,
                                     {.shader_folder = shader_folder(), .quality = options.quality.value_or(usual)});
    if (!renderer) {
        return fail(renderer);
    }
    Graphics graphics{std::move(capture), std::move(*surface), std::move(*device), std::move(*renderer)};
    return std::unique_ptr<Frontend>{
        new Frontend{options, world, match, std::move(graphics), std::move(*actor_models)}};
}

Frontend::Frontend(const PlayOptions& options, const World& world, const Match& match, Graphics graphics,
                   ActorModels models)
    : options_{&options},
      world_{&world},
      match_{&match},
      capture_{std::move(graphics.capture)},
      surface_{std::move(graphics.surface)},
      device_{std::move(graphics.device)},
      renderer_{std::move(graphics.renderer)},
      presenter_{match.rules(), world.hover, std::move(models), !options.autopilot},
      shader_watch_{shader_folder()},
      size_{options.size.value_or(extent_of(SurfaceOptions{}.size))},
      instancing_{options.instancing} {
    ui_.set_overlay_open(options.overlay);
}

Frontend::Wishes Frontend::read_input(const TileStreamer& streamer, LoopState loop) {
    const bool idle = surface_->size().empty() && !options_->is_batch();
    const UserInput& input = surface_->poll(idle ? minimised_wait_s : 0);
    if (!surface_->size().empty()) {
        size_ = extent_of(surface_->size());
    }
    settings_.vsync = surface_->vsync();
    settings_.fullscreen = surface_->fullscreen();
    const UiFrame frame = ui_.update(describe(streamer, loop), input, settings_);
    ui_mesh_ = frame.mesh;
    surface_->show_cursor(frame.show_cursor || options_->background);
    if (!frame.flying) {
        controls_.release();
    } else {
        controls_.observe(input, {presenter_.scene().camera, world_->hover, size_, presenter_.craft_position()},
                          !frame.wants_mouse);
    }
    return {.commands = frame.commands, .paused = frame.paused, .close = input.close_requested()};
}

UiModel Frontend::describe(const TileStreamer& streamer, LoopState loop) {
    const Camera& camera = presenter_.scene().camera;
    const WorldMemory memory = renderer_.world_memory();
    UiModel model{.size = surface_->size(),
                  .display_scale = surface_->display_scale(),
                  .hud = model_builder_.hud(*match_, camera, world_->hover),
                  .bullets = model_builder_.bullets(*match_, ui_.overlay_open()),
                  .sectors = model_builder_.sectors(streamer, ui_.overlay_open()),
                  .gpu = {.renderer = device_->renderer_name(),
                          .draw_calls = renderer_.counts().calls,
                          .used_bytes = memory.bytes_with(streamer.counters().slots_used),
                          .reserved_bytes = memory.reserved_bytes()},
                  .quality = static_cast<QualityChoice>(renderer_.quality()),
                  .frozen = loop.frozen,
                  .pause_on_focus_loss = !options_->is_batch() && !options_->autopilot,
                  .renderdoc = capture_.state(),
                  .awaiting_upload_capture = capture_.awaiting_upload()};
    model.hud.game_speed = loop.game_speed;
    model.hud.show_reticle = !options_->autopilot;
    model.bullets.instancing = instancing_;
    model.bullets.draw_calls = renderer_.counts().bullet_calls;
    model.bullets.single_draw_cap = Renderer::max_single_draws;
    model.hud.aims_with_mouse = controls_.aims_with_mouse();
    model.map.heading_rad = camera.bearing_rad;
    model.monitors = surface_->monitors();
    if (const Player& player = match_->player(); player.joined && !player.alive()) {
        model.outcome = OutcomeModel{.score = player.score, .grazes = player.grazes};
    }
    return model;
}

void Frontend::obey(UiCommand command) {
    switch (command) {
        case UiCommand::toggle_instancing:
            instancing_ = !instancing_;
            spdlog::info("instancing {}", on_or_off(instancing_));
            break;
        case UiCommand::screenshot: screenshot_wanted_ = true; break;
        case UiCommand::capture_frame: capture_.request(); break;
        case UiCommand::capture_next_upload: capture_.toggle_awaiting_upload(); break;
        case UiCommand::settings_changed:
            surface_->set_vsync(settings_.vsync);
            surface_->set_monitor(settings_.monitor);
            surface_->set_fullscreen(settings_.fullscreen);
            controls_.configure(settings_.controls);
            if (settings_.quality != QualityChoice::automatic) {
                set_quality(static_cast<RenderQuality>(settings_.quality));
            }
            break;
        default: break;
    }
}

void Frontend::set_quality(RenderQuality quality) {
    if (const auto changed = renderer_.set_quality(quality); !changed) {
        complain(changed.error());
    }
}

void Frontend::compose(float tick_fraction) {
    presenter_.compose({match_->state(), match_->player(), tick_fraction, size_.aspect()});
}

void Frontend::begin_frame(std::uint64_t frame, const TileStreamer& streamer) {
    capture_.begin_frame(frame, streamer.upload_ready());
    renderer_.begin_frame();
}

void Frontend::draw(const TileStreamer& streamer, float tick_fraction, bool must, FrameSample& sample) {
    const GameState& state = match_->state();
    Stopwatch stopwatch;
    compose(tick_fraction);
    if (surface_->size().empty() && !must) {
        return;
    }
    sample.cpu_ms += stopwatch.lap_ms();

    const std::size_t in_view =
        presenter_.write_bullets(state.bullets, renderer_.map_bullets(bullets_to_expect(state)));
    renderer_.commit_bullets(in_view);
    sample.bullet_times.upload_ms = stopwatch.lap_ms();
    sample.cpu_ms += sample.bullet_times.upload_ms;

    std::array<char, 160> marker{};
    const char* const marker_end =
        fmt::format_to_n(marker.data(), marker.size(),
                         "pooling {}, instancing {}, {} bullets live, {} drawn, {} tiles, tick {}",
                         on_or_off(match_->pooling()), on_or_off(instancing_), state.bullets.stats().live, in_view,
                         streamer.draw_list().size(), state.ticks)
            .out;
    renderer_.draw_scene(presenter_.scene(), {.size = size_,
                                              .tiles = streamer.draw_list(),
                                              .instancing = instancing_,
                                              .background = options_->background,
                                              .marker = {marker.data(), marker_end}});
    if (!options_->background) {
        renderer_.draw_ui(ui_mesh_);
    }
    // A software renderer does the GPU's work inside these calls, where it would drown the game's own.
    sample.cpu_ms += device_->is_software() ? 0 : stopwatch.lap_ms();

    if (std::exchange(screenshot_wanted_, false)) {
        const auto saved = new_screenshot_path().and_then([&](const std::filesystem::path& file) {
            return save_screenshot(file).map([&] { announce("Screenshot saved to " + file.string()); });
        });
        if (!saved) {
            complain(saved.error());
        }
    }
}

Result<void> Frontend::save_screenshot(const std::filesystem::path& file) const {
    return write_png(file, size_, renderer_.read_pixels());
}

void Frontend::show() {
    renderer_.end_frame();
    if (!surface_->size().empty()) {
        surface_->swap();
    }
    if (const auto capture = capture_.end_frame()) {
        if (*capture) {
            announce("Capture saved to " + (*capture)->string());
        } else {
            complain(capture->error());
        }
    }
}

void Frontend::record(FrameSample sample, double now_s) {
    sample.instancing = instancing_;
    ui_.record(sample);
    if (shader_watch_.changed(now_s)) {
        if (const auto reloaded = renderer_.reload_shaders()) {
            announce("Shaders reloaded");
        } else {
            complain(reloaded.error());
        }
    }
}

void Frontend::announce(const std::string& text) {
    spdlog::info("{}", text);
    ui_.toast(ToastKind::info, text);
}

void Frontend::complain(const Error& error) {
    spdlog::error("{}", error.message());
    ui_.toast(ToastKind::error, error.message());
}

GpuTotals Frontend::gpu_totals() {
    return {.renderer = device_->renderer_name(),
            .errors = device_->count_errors(),
            .budget_bytes = RendererOptions{}.budget_bytes,
            .peak_bytes = renderer_.world_memory().reserved_bytes(),
            .allocations = renderer_.allocations(),
            .bullet_draw_calls = renderer_.counts().bullet_calls};
}

}  // namespace hail
