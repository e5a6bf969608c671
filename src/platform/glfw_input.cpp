#include "hail/platform/glfw_input.hpp"

#include <GLFW/glfw3.h>

namespace hail {
namespace {

[[nodiscard]] constexpr Key key_after(Key first, int steps) {
    return static_cast<Key>(static_cast<int>(first) + steps);
}

}  // namespace

std::optional<Key> key_from_glfw(int key) {
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) {
        return key_after(Key::a, key - GLFW_KEY_A);
    }
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) {
        return key_after(Key::f1, key - GLFW_KEY_F1);
    }
    switch (key) {
        case GLFW_KEY_LEFT_BRACKET: return Key::left_bracket;
        case GLFW_KEY_RIGHT_BRACKET: return Key::right_bracket;
        case GLFW_KEY_ESCAPE: return Key::escape;
        case GLFW_KEY_ENTER:
        case GLFW_KEY_KP_ENTER: return Key::enter;
        case GLFW_KEY_SPACE: return Key::space;
        case GLFW_KEY_TAB: return Key::tab;
        case GLFW_KEY_UP: return Key::up;
        case GLFW_KEY_DOWN: return Key::down;
        case GLFW_KEY_LEFT: return Key::left;
        case GLFW_KEY_RIGHT: return Key::right;
        case GLFW_KEY_LEFT_SHIFT: return Key::left_shift;
        case GLFW_KEY_RIGHT_SHIFT: return Key::right_shift;
        default: return std::nullopt;
    }
}

std::optional<Key> button_from_glfw(int button) {
    switch (button) {
        case GLFW_MOUSE_BUTTON_LEFT: return Key::mouse_left;
        case GLFW_MOUSE_BUTTON_RIGHT: return Key::mouse_right;
        case GLFW_MOUSE_BUTTON_MIDDLE: return Key::mouse_middle;
        default: return std::nullopt;
    }
}

KeyModifiers modifiers_from_glfw(int modifiers) {
    return {.shift = (modifiers & GLFW_MOD_SHIFT) != 0,
            .control = (modifiers & GLFW_MOD_CONTROL) != 0,
            .alt = (modifiers & GLFW_MOD_ALT) != 0};
}

void read_key_names(UserInput& input) {
    // GLFW's codes for the printing keys are their ASCII, and these two bound all that we use.
    for (int code = GLFW_KEY_A; code <= GLFW_KEY_RIGHT_BRACKET; ++code) {
        if (const std::optional<Key> key = key_from_glfw(code)) {
            const char* typed = glfwGetKeyName(code, 0);
            input.rename(*key, typed != nullptr ? typed : "");
        }
    }
}

}  // namespace hail
