#include "hail/present/controls.hpp"

#include "hail/present/motion.hpp"
#include "hail/present/sight.hpp"

#include <glm/geometric.hpp>

namespace hail {

void Controls::observe(const UserInput& input, const View& view, bool mouse_is_free) {
    for (std::size_t index = 0; index < key_count; ++index) {
        const auto key = static_cast<Key>(index);
        const bool ours = mouse_is_free || (key != Key::mouse_left && key != Key::mouse_right);
        held_[index] = ours && input.held(key);
        tapped_[index] = tapped_[index] || (ours && input.pressed(key));
    }

    view_bearing_rad_ = view.camera.bearing_rad;
    if (!input.cursor_known() || view.size.empty()) {
        aim_ = to_angle(view_bearing_rad_);
        return;
    }
    const glm::vec2 across{input.cursor().x_px / static_cast<float>(view.size.width),
                           1 - input.cursor().y_px / static_cast<float>(view.size.height)};
    const glm::vec2 target_m = ground_under(view.camera, view.hover, across * 2.0F - 1.0F);
    aim_ = to_angle(bearing_rad_of(target_m - offset_m(view.craft, view.camera.position)));
}

void Controls::release() {
    held_.reset();
    tapped_.reset();
}

PlayerInput Controls::take() {
    const auto push = [&](Key letter, Key arrow) { return down(letter) || down(arrow) ? 1.0F : 0.0F; };
    glm::vec2 move = ahead_of(view_bearing_rad_) * (push(Key::w, Key::up) - push(Key::s, Key::down)) +
                     right_of(view_bearing_rad_) * (push(Key::d, Key::right) - push(Key::a, Key::left));
    if (move != glm::vec2{}) {
        move = glm::normalize(move) * float{PlayerInput::full_move};
    }
    const PlayerInput input{.move_x = static_cast<std::int8_t>(std::lround(move.x)),
                            .move_z = static_cast<std::int8_t>(std::lround(move.y)),
                            .aim = aim_,
                            .fire = down(Key::mouse_left),
                            .focus = down(Key::left_shift) || down(Key::right_shift),
                            .boost = down(Key::space),
                            .item = down(Key::mouse_right)};
    tapped_.reset();
    return input;
}

}  // namespace hail
