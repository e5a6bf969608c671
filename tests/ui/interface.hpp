#pragma once

#include "hail/ui/ui.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace hail {

/// What a renderer needs of a mesh: every index names a vertex, and every vertex is a number.
inline void expect_drawable(const UiMesh& mesh) {
    EXPECT_EQ(mesh.atlas.coverage.size(), static_cast<std::size_t>(mesh.atlas.width) * mesh.atlas.height);
    EXPECT_TRUE(std::ranges::all_of(mesh.vertices, [](const UiVertex& vertex) {
        return std::isfinite(vertex.position_px[0]) && std::isfinite(vertex.position_px[1]);
    }));
    ASSERT_FALSE(mesh.batches.empty());
    for (const UiBatch& batch : mesh.batches) {
        ASSERT_LE(batch.first_index + batch.index_count, mesh.indices.size());
        EXPECT_LT(batch.base_vertex + std::ranges::max(mesh.indices.subspan(batch.first_index, batch.index_count)),
                  mesh.vertices.size());
    }
}

class Interface : public testing::Test {
protected:
    std::vector<UiCommand> next_frame() {
        frame = ui.update(model, input, settings);
        input.begin_frame();
        return {frame.commands.begin(), frame.commands.end()};
    }

    /// All within one frame.
    std::vector<UiCommand> tap(std::initializer_list<Key> keys, KeyModifiers modifiers = {}) {
        for (const Key key : keys) {
            input.press(key, modifiers);
            input.release(key);
        }
        return next_frame();
    }

    /// The cursor has moved on by the end of the frame.
    std::vector<UiCommand> click(CursorPosition at) {
        input.move_cursor(at);
        input.press(Key::mouse_left);
        input.release(Key::mouse_left);
        input.move_cursor({1, 1});
        return next_frame();
    }

    /// Presses and releases each in turn, a frame apiece, through the pad's state.
    std::vector<UiCommand> tap_pad(std::initializer_list<Key> buttons) {
        std::vector<UiCommand> commands;
        for (const Key button : buttons) {
            GamepadState pad;
            pad.buttons.set(static_cast<int>(button) - static_cast<int>(Key::pad_a));
            input.update_gamepad(pad, 0);
            input.update_gamepad(GamepadState{}, 0);
            std::ranges::copy(next_frame(), std::back_inserter(commands));
        }
        return commands;
    }

    Ui ui;
    UiModel model{.size = {1280, 720}, .renderdoc = RenderDocState::loaded};
    UserInput input;
    Settings settings;
    UiFrame frame;
};

}  // namespace hail
