#pragma once

#include "hail/game/input.hpp"
#include "hail/platform/input.hpp"
#include "hail/render/camera.hpp"
#include "hail/world/hover_field.hpp"

#include <bitset>

namespace hail {

/// Turns keys and cursor, as seen through the camera, into the world-space input of a tick.
/// Frames and ticks come at different rates, so a tap is kept until a tick has taken it.
class Controls {
public:
    struct View {
        const Camera& camera;
        const HoverField& hover;
        Extent size;
        Vec2q craft;  ///< Where it is drawn.
    };

    /// Once a frame. `mouse_is_free` is false while the interface has the mouse.
    void observe(const UserInput& input, const View& view, bool mouse_is_free);
    /// Lets go of everything, as when a menu opens.
    void release();

    /// Once a tick.
    [[nodiscard]] PlayerInput take();

private:
    [[nodiscard]] bool down(Key key) const { return (held_ | tapped_)[static_cast<std::size_t>(key)]; }

    std::bitset<key_count> held_;
    std::bitset<key_count> tapped_;
    float view_bearing_rad_ = 0;
    Angle aim_ = 0;
};

}  // namespace hail
