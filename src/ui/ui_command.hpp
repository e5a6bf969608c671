#pragma once

#include <cstdint>

namespace hail {

/// What the user asked for, by key or by mouse. The interface changes nothing itself.
enum class UiCommand : std::uint8_t {
    toggle_pooling,
    toggle_instancing,
    storm_up,
    storm_down,
    load_distance_up,
    load_distance_down,
    screenshot,
    capture_frame,            ///< Only with RenderDoc loaded.
    capture_next_upload,      ///< Likewise. Asking again while one is awaited should call it off.
    restart_under_renderdoc,  ///< Only with RenderDoc installed and not loaded.
    toggle_freeze,
    step,  ///< Freeze, and run one tick.
    restart,
    quit,
    toggle_vsync,
    toggle_fullscreen,
    quality_low,
    quality_medium,
    quality_high,
};

enum class ToastKind : std::uint8_t { info, error };

}  // namespace hail
