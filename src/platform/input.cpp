#include "hail/platform/input.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr auto us_names = std::to_array<std::string_view>(
    {"A",  "B",    "C",    "D",     "E",     "F",     "G",          "H",           "I",           "J",     "K",
     "L",  "M",    "N",    "O",     "P",     "Q",     "R",          "S",           "T",           "U",     "V",
     "W",  "X",    "Y",    "Z",     "[",     "]",     "F1",         "F2",          "F3",          "F4",    "F5",
     "F6", "F7",   "F8",   "F9",    "F10",   "F11",   "F12",        "Esc",         "Enter",       "Space", "Tab",
     "Up", "Down", "Left", "Right", "Shift", "Shift", "Left click", "Right click", "Middle click"});
static_assert(us_names.size() == key_count);

/// The capital of a Western European, Greek or Cyrillic letter, and any other character as it is.
/// The C library would need a locale for this, and the user's may not be installed.
[[nodiscard]] constexpr char32_t capital_of(char32_t letter) {
    const auto within = [letter](char32_t first, char32_t last) { return letter >= first && letter <= last; };
    if (letter == U'÷' || letter == U'ς') {
        return letter;
    }
    if (within(U'a', U'z') || within(U'à', U'þ') || within(U'α', U'ω') || within(U'а', U'я')) {
        return letter - 0x20;
    }
    return within(U'ѐ', U'џ') ? letter - 0x50 : letter;
}

/// All those letters take one or two bytes of UTF-8, and their capitals take as many.
void capitalise(std::string& character) {
    const auto byte = [&](std::size_t index) -> char32_t { return static_cast<unsigned char>(character[index]); };
    if (character.size() == 1) {
        character[0] = static_cast<char>(capital_of(byte(0)));
    } else if (character.size() == 2 && (byte(0) & 0xE0U) == 0xC0U) {
        const char32_t capital = capital_of((byte(0) & 0x1FU) << 6U | (byte(1) & 0x3FU));
        character[0] = static_cast<char>(0xC0U | capital >> 6U);
        character[1] = static_cast<char>(0x80U | (capital & 0x3FU));
    }
}

}  // namespace

UserInput::UserInput() { std::ranges::copy(us_names, names_.begin()); }

bool UserInput::pressed(Key key) const {
    return std::ranges::any_of(presses_, [key](const KeyPress& press) { return press.key == key && !press.repeat; });
}

void UserInput::begin_frame() {
    presses_.clear();
    wheel_ = 0;
    cursor_moved_ = false;
    focus_lost_ = false;
    close_requested_ = false;
}

void UserInput::press(Key key, KeyModifiers modifiers) {
    presses_.push_back({.key = key, .modifiers = modifiers, .cursor = cursor_, .repeat = held(key)});
    held_[static_cast<std::size_t>(key)] = true;
}

void UserInput::move_cursor(CursorPosition cursor) {
    cursor_moved_ = cursor_moved_ || cursor != cursor_;
    cursor_known_ = true;
    cursor_ = cursor;
}

void UserInput::lose_focus() {
    held_.reset();
    focus_lost_ = true;
}

void UserInput::rename(Key key, std::string_view typed) {
    const auto index = static_cast<std::size_t>(key);
    if (typed.empty()) {
        names_[index] = us_names[index];
        return;
    }
    names_[index] = typed;
    capitalise(names_[index]);
}

}  // namespace hail
