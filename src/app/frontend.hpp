#pragma once

#include "hail/app/folder_watch.hpp"
#include "hail/app/frame_capture.hpp"
#include "hail/app/options.hpp"
#include "hail/app/run_stats.hpp"
#include "hail/app/ui_model_builder.hpp"
#include "hail/platform/surface.hpp"
#include "hail/present/controls.hpp"
#include "hail/present/presenter.hpp"
#include "hail/render/renderer.hpp"
#include "hail/ui/ui.hpp"

#include <memory>

namespace hail {

/// The window, or the offscreen surface, that the options ask for.
[[nodiscard]] Result<std::unique_ptr<Surface>> open_surface(const PlayOptions& options);

/// Everything between the game and a person: surface, renderer, presenter, controls and interface.
/// A run with --no-render has none. A frame is: read_input, any ticks, begin_frame, streaming, draw, show.
class Frontend {
public:
    /// The options, world and match must outlive it.
    [[nodiscard]] static Result<std::unique_ptr<Frontend>> open(const PlayOptions& options, const World& world,
                                                                const ModelPack& actors, const Match& match);

    struct LoopState {
        float game_speed = 1;
        bool frozen = false;
    };
    struct Wishes {
        std::span<const UiCommand> commands;  ///< Those that the caller does not know go to obey().
        bool paused = false;
        bool close = false;
    };
    [[nodiscard]] Wishes read_input(const TileStreamer& streamer, LoopState loop);
    void obey(UiCommand command);

    /// Before and after each tick.
    [[nodiscard]] PlayerInput take_player_input() { return controls_.take(); }
    void observe_tick() { presenter_.observe_tick(match_->state()); }

    /// Moves the camera and the effects on to that moment. draw() calls it.
    void compose(float tick_fraction);

    /// May wait for the GPU. Frames count from 1.
    void begin_frame(std::uint64_t frame, const TileStreamer& streamer);
    /// Adds the time that it takes to the sample. A minimised window draws only if `must`.
    void draw(const TileStreamer& streamer, float tick_fraction, bool must, FrameSample& sample);
    /// Between draw() and show().
    [[nodiscard]] Result<void> save_screenshot(const std::filesystem::path& file) const;
    /// May wait for the monitor.
    void show();
    /// After show(), with what the whole frame cost. Also reloads shaders that have been saved.
    void record(FrameSample sample, double now_s);

    /// Tells the player, and the log.
    void announce(const std::string& text);
    void complain(const Error& error);

    [[nodiscard]] Renderer& renderer() { return renderer_; }
    [[nodiscard]] Ui& ui() { return ui_; }
    [[nodiscard]] bool instancing() const { return instancing_; }
    [[nodiscard]] Result<void> capture_outcome() const { return capture_.outcome(); }
    [[nodiscard]] GpuTotals gpu_totals();

private:
    struct Graphics {
        FrameCapture capture;
        std::unique_ptr<Surface> surface;
        std::unique_ptr<GlDevice> device;
        Renderer renderer;
    };
    Frontend(const PlayOptions& options, const World& world, const Match& match, Graphics graphics, ActorModels models);

    [[nodiscard]] UiModel describe(const TileStreamer& streamer, LoopState loop);
    void set_quality(RenderQuality quality);

    const PlayOptions* options_;
    const World* world_;
    const Match* match_;
    FrameCapture capture_;
    std::unique_ptr<Surface> surface_;
    std::unique_ptr<GlDevice> device_;
    Renderer renderer_;
    Presenter presenter_;
    Controls controls_;
    Settings settings_;
    Ui ui_;
    UiModelBuilder model_builder_;
    FolderWatch shader_watch_;

    Extent size_;  // The last that was not empty.
    UiMesh ui_mesh_;
    bool instancing_;
    bool screenshot_wanted_ = false;
};

}  // namespace hail
