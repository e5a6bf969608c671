#pragma once

#include "hail/ui/widgets.hpp"

#include <cstdint>

namespace hail::ui {

/// The pause menu and the two dialogs, which open over it or alone. While any is open the game is paused.
class Menus {
public:
    [[nodiscard]] bool any_open() const { return pause_open_ || dialog_ != Dialog::none; }

    /// Opens the pause menu, unless something is open already.
    void pause();
    /// Says why there can be no capture, and what to do about it.
    void offer_renderdoc() { dialog_ = Dialog::renderdoc; }

    void answer_key(const KeyPress& press, const UiModel& model, std::vector<UiCommand>& commands);
    /// Draws whatever is on top, and answers the mouse. One must be open.
    void draw(const View& view);

private:
    enum class Dialog : std::uint8_t { none, help, renderdoc };
    enum class Item : std::uint8_t { resume, restart, quality, vsync, fullscreen, quit };
    static constexpr int item_count = static_cast<int>(Item::quit) + 1;

    void answer_pause_key(const KeyPress& press, const UiModel& model, std::vector<UiCommand>& commands);
    /// `step` is the way to turn a setting that has more than two values.
    void choose(Item item, int step, const UiModel& model, std::vector<UiCommand>& commands);
    void close_dialog(bool accepted, const UiModel& model, std::vector<UiCommand>& commands);
    void draw_pause(const View& view);
    void draw_renderdoc_dialog(const View& view);

    bool pause_open_ = false;
    Dialog dialog_ = Dialog::none;
    Item selected_ = Item::resume;
};

}  // namespace hail::ui
