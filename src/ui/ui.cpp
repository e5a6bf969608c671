#include "hail/ui/ui.hpp"

#include "hail/ui/hud.hpp"
#include "hail/ui/menus.hpp"
#include "hail/ui/notices.hpp"
#include "hail/ui/overlay.hpp"
#include "hail/ui/screens.hpp"

namespace hail {
namespace {

using ui::Rect;

[[nodiscard]] std::optional<UiCommand> command_of(const KeyPress& press) {
    if (press.repeat && press.key != Key::f7) {
        return std::nullopt;
    }
    switch (press.key) {
        case Key::p: return UiCommand::toggle_pooling;
        case Key::i: return UiCommand::toggle_instancing;
        case Key::b: return press.modifiers.shift ? UiCommand::storm_down : UiCommand::storm_up;
        case Key::left_bracket: return UiCommand::load_distance_down;
        case Key::right_bracket: return UiCommand::load_distance_up;
        case Key::f2: return UiCommand::screenshot;
        case Key::f6: return UiCommand::toggle_freeze;
        case Key::f7: return UiCommand::step;
        case Key::f12: return press.modifiers.shift ? UiCommand::capture_next_upload : UiCommand::capture_frame;
        default: return std::nullopt;
    }
}

/// Where things go, given the screen and whether the overlay takes its sides.
struct Regions {
    Rect left_sheet;
    Rect right_sheet;
    Rect field;  ///< What is left for markers to go round.
    Rect lane;   ///< Down the middle from the top, for the threat's bar and for notices.
    bool has_sheets;
    bool corners_free = true;

    Regions(const Rect& screen, bool overlay_open)
        : field{screen}, lane{screen.inset(ui::margin, 14)}, has_sheets{overlay_open} {
        field.cut_top(ui::hud_top_height);
        field.cut_bottom(ui::hud_bottom_height);
        if (overlay_open) {
            // On a small screen the sheets take the corners too, whose figures they mostly repeat.
            corners_free = field.height >= ui::overlay_least_height;
            const float side = screen.width < 1000 ? 6 : ui::margin;
            const float top = corners_free ? field.y : 6;
            const float height = std::clamp(field.bottom() - top, ui::overlay_least_height, ui::overlay_most_height);
            left_sheet = {side, top, ui::overlay_width, height};
            right_sheet = {screen.right() - side - ui::overlay_width, top, ui::overlay_width, height};
            field = field.inset(left_sheet.right(), 0);
            lane = screen.inset(left_sheet.right() + 6, 14);
        }
        field = field.inset(26, 16);
    }

    [[nodiscard]] bool on_a_sheet(ui::Point point) const {
        return left_sheet.contains(point) || right_sheet.contains(point);
    }
};

}  // namespace

struct Ui::State {
    ui::Canvas canvas;
    ui::FrameHistory history;
    ui::ModeComparison comparison;
    ui::Toasts toasts;
    ui::Menus menus;
    std::vector<UiCommand> commands;
    bool overlay_open = false;
    bool owns_click = false;  ///< Whether the left button's last press was on the interface.

    void answer_keys(const UiModel& model, const UserInput& input) {
        for (const KeyPress& press : input.presses()) {
            if (press.modifiers.control || press.modifiers.alt) {
                continue;  // It is meant for the desktop.
            }
            if (const std::optional<UiCommand> command = command_of(press)) {
                commands.push_back(*command);
            } else if (press.key == Key::f3 && !press.repeat) {
                overlay_open = !overlay_open;
            } else {
                menus.answer_key(press, model, commands);
            }
        }
        if (input.focus_lost() && model.pause_on_focus_loss) {
            menus.pause();
        }
    }

    /// A held button stays with whoever got its press: firing goes on as the cursor crosses the overlay, and the click
    /// that closes a menu fires nothing.
    [[nodiscard]] bool claim_mouse(const UserInput& input, const Regions& regions) {
        const auto is_ours = [&](CursorPosition cursor) {
            return menus.any_open() || (input.cursor_known() && regions.on_a_sheet(canvas.to_units(cursor)));
        };
        for (const KeyPress& press : input.presses()) {
            if (press.key == Key::mouse_left) {
                owns_click = is_ours(press.cursor);
            }
        }
        return menus.any_open() || (input.active(Key::mouse_left) ? owns_click : is_ours(input.cursor()));
    }

    void draw(const ui::View& view, Regions regions) {
        const bool paused = menus.any_open();
        const Rect whole_lane = regions.lane;
        if (!view.model.hud.dead && !paused) {
            ui::draw_markers(view, regions.field);
        }
        if (regions.corners_free) {
            ui::draw_hud_corners(view, history);
        }
        ui::draw_hud_centre(view, regions.lane, paused);
        ui::draw_hud_bottom(view);
        if (regions.has_sheets) {
            ui::View under_menus = view;
            under_menus.takes_mouse = !paused;
            ui::draw_bullet_sheet(under_menus, regions.left_sheet, history, comparison);
            ui::draw_world_sheet(under_menus, regions.right_sheet);
        }
        if (paused) {
            menus.draw(view);
            regions.lane = whole_lane;  // Toasts move up, out of the menu's way.
        } else {
            if (view.model.hud.dead) {
                ui::draw_death_screen(view);
            }
            regions.lane.cut_top(std::max(ui::hud_top_height - regions.lane.y, 0.0F));
            if (const auto& report = comparison.report()) {
                ui::draw_banner(view, regions.lane, *report);
            }
        }
        ui::draw_toasts(canvas, regions.lane, toasts);
    }

    void divert_captures(RenderDocState renderdoc) {
        const auto is_capture = [](UiCommand command) {
            return command == UiCommand::capture_frame || command == UiCommand::capture_next_upload;
        };
        if (renderdoc != RenderDocState::loaded && std::erase_if(commands, is_capture) != 0) {
            menus.offer_renderdoc();
        }
    }
};

Ui::Ui() : state_{std::make_unique<State>()} {}

Ui::~Ui() = default;

void Ui::record(const FrameSample& sample) {
    state_->comparison.add(sample, state_->history.add(sample));
    state_->toasts.age(sample.frame_ms);
}

UiFrame Ui::update(const UiModel& model, const UserInput& input) {
    State& state = *state_;
    state.commands.clear();
    // The model lacks the overlay's figures in the frame that opens it, so it is first drawn in the next.
    const bool overlay_was_open = state.overlay_open;
    state.answer_keys(model, input);

    UiFrame frame{.mesh = state.canvas.nothing()};
    if (!model.size.empty()) {
        state.canvas.begin(model.size, model.display_scale);
        const ui::View view{state.canvas, model, input, state.commands};
        const Regions regions{state.canvas.screen(), overlay_was_open && state.overlay_open};
        frame.wants_mouse = state.claim_mouse(input, regions);
        state.draw(view, regions);
        frame.show_cursor = frame.wants_mouse || model.hud.dead || !model.hud.show_reticle || !input.cursor_known();
        if (!frame.show_cursor) {
            ui::draw_reticle(view);
        }
        frame.mesh = state.canvas.end();
    }
    state.divert_captures(model.renderdoc);
    frame.commands = state.commands;
    frame.paused = state.menus.any_open();
    return frame;
}

void Ui::toast(ToastKind kind, std::string_view text) { state_->toasts.add(kind, text); }

bool Ui::overlay_open() const { return state_->overlay_open; }

void Ui::set_overlay_open(bool open) { state_->overlay_open = open; }

}  // namespace hail
