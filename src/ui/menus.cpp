#include "hail/ui/menus.hpp"

#include "hail/ui/screens.hpp"

namespace hail::ui {
namespace {

constexpr std::array quality_commands{UiCommand::quality_low, UiCommand::quality_medium, UiCommand::quality_high};
constexpr std::array quality_names{"Low", "Medium", "High"};

struct MenuLine {
    std::string_view name;
    std::string_view value;
};

/// In the order of Menus::Item.
[[nodiscard]] std::array<MenuLine, 6> menu_lines(const UiModel& model) {
    return {{{"Resume", ""},
             {"Restart", ""},
             {"Quality", quality_names.at(static_cast<std::size_t>(model.quality))},
             {"Vsync", model.vsync ? "On" : "Off"},
             {"Fullscreen", model.fullscreen ? "On" : "Off"},
             {"Quit", ""}}};
}

}  // namespace

void Menus::pause() {
    if (!any_open()) {
        pause_open_ = true;
        selected_ = Item::resume;
    }
}

void Menus::answer_key(const KeyPress& press, const UiModel& model, std::vector<UiCommand>& commands) {
    const auto is = [&press](Key key) { return press.key == key && !press.repeat; };
    if (is(Key::f1)) {
        dialog_ = dialog_ == Dialog::help ? Dialog::none : Dialog::help;
    } else if (dialog_ != Dialog::none) {
        if (is(Key::escape) || is(Key::enter)) {
            close_dialog(is(Key::enter), model, commands);
        }
    } else if (pause_open_) {
        answer_pause_key(press, model, commands);
    } else if (is(Key::escape)) {
        pause();
    } else if (model.hud.dead && (is(Key::enter) || is(Key::r))) {
        commands.push_back(UiCommand::restart);
    }
}

void Menus::answer_pause_key(const KeyPress& press, const UiModel& model, std::vector<UiCommand>& commands) {
    const auto along = [&press](Key back, Key other_back, Key on, Key other_on) {
        return static_cast<int>(press.key == on || press.key == other_on) -
               static_cast<int>(press.key == back || press.key == other_back);
    };
    // A letter that was held for flying as the menu opened must not run through it.
    if (!press.repeat || press.key == Key::up || press.key == Key::down) {
        const int down = along(Key::up, Key::w, Key::down, Key::s);
        selected_ = static_cast<Item>((static_cast<int>(selected_) + down + item_count) % item_count);
    }
    if (press.repeat) {
        return;
    }
    const int sideways = along(Key::left, Key::a, Key::right, Key::d);
    if (press.key == Key::escape) {
        pause_open_ = false;
    } else if (press.key == Key::enter) {
        choose(selected_, 1, model, commands);
    } else if (sideways != 0 && selected_ >= Item::quality && selected_ <= Item::fullscreen) {
        choose(selected_, sideways, model, commands);
    }
}

void Menus::choose(Item item, int step, const UiModel& model, std::vector<UiCommand>& commands) {
    switch (item) {
        case Item::resume: pause_open_ = false; break;
        case Item::restart:
            pause_open_ = false;
            commands.push_back(UiCommand::restart);
            break;
        case Item::quality:
            commands.push_back(quality_commands.at((static_cast<int>(model.quality) + step + 3) % 3));
            break;
        case Item::vsync: commands.push_back(UiCommand::toggle_vsync); break;
        case Item::fullscreen: commands.push_back(UiCommand::toggle_fullscreen); break;
        case Item::quit: commands.push_back(UiCommand::quit); break;
    }
}

void Menus::close_dialog(bool accepted, const UiModel& model, std::vector<UiCommand>& commands) {
    if (accepted && dialog_ == Dialog::renderdoc && model.renderdoc == RenderDocState::installed) {
        commands.push_back(UiCommand::restart_under_renderdoc);
    }
    dialog_ = Dialog::none;
}

void Menus::draw(const View& view) {
    view.canvas.fill(view.canvas.screen(), colours::ink.faded(0.62F));
    switch (dialog_) {
        case Dialog::none: draw_pause(view); break;
        case Dialog::renderdoc: draw_renderdoc_dialog(view); break;
        case Dialog::help:
            draw_help(view);
            if (view.clicks_in(view.canvas.screen()) != 0) {
                dialog_ = Dialog::none;
            }
            break;
    }
}

void Menus::draw_pause(const View& view) {
    constexpr float item_height = 34;
    constexpr float item_gap = 5;
    Canvas& canvas = view.canvas;
    Rect rest = canvas.screen().middle(320, 104 + item_count * (item_height + item_gap));
    rest.y -= 16;
    canvas.text(rest.cut_top(56), "PAUSED", {Font::title, colours::bone, Align::centre});
    rest.cut_top(14);

    const auto lines = menu_lines(view.model);
    for (int index = 0; index < item_count; ++index) {
        const auto item = static_cast<Item>(index);
        const Rect row = rest.cut_top(item_height);
        rest.cut_top(item_gap);
        const bool clicked = view.clicks_in(row) != 0;
        // A mouse at rest must not fight the arrow keys.
        if (clicked || (view.input.cursor_moved() && view.hovered(row))) {
            selected_ = item;
        }
        const bool lit = item == selected_;
        canvas.fill_slanted(row, lit ? colours::cyan : colours::sheet);
        canvas.text(row.inset(28, 0), lines.at(index).name, {Font::body, lit ? colours::ink : colours::bone});
        canvas.text(row.inset(28, 0), lines.at(index).value,
                    {Font::body, lit ? colours::ink : colours::cyan, Align::right});
        if (clicked) {
            choose(item, 1, view.model, view.commands);
        }
    }
    hint_row(canvas, rest.middle(rest.width, 23), {{"Arrows", "choose"}, {"Enter", "accept"}, {"Esc", "resume"}},
             colours::sheet);
}

void Menus::draw_renderdoc_dialog(const View& view) {
    constexpr float width = 460;
    Canvas& canvas = view.canvas;
    const bool installed = view.model.renderdoc == RenderDocState::installed;
    const std::string_view advice =
        installed ? "RenderDoc can only be loaded as the game starts. Restart under it now? This run ends, and F12 "
                    "then captures a frame."
                  : "A frame capture needs RenderDoc. Install the renderdoc package (on Debian 12: sudo apt install "
                    "renderdoc), or unpack it from renderdoc.org and start the game with --renderdoc=FOLDER.";
    const Rect frame = canvas.screen().middle(width, 116 + canvas.paragraph_height(advice, width - 48));
    sheet(canvas, frame, colours::cyan);
    Rect rest = frame.inset(24, 18);
    canvas.text(rest.cut_top(32), installed ? "RenderDoc is not loaded" : "RenderDoc is not installed", {Font::large});
    rest.cut_top(6);
    canvas.paragraph(rest, advice, colours::muted);

    const Rect buttons = rest.cut_bottom(28);
    const bool accepted =
        installed && button(view, buttons.part(0, 2, 0), "Restart under it (Enter)", ButtonState::lit) != 0;
    const bool declined = button(view, buttons.part(1, 2, 0), installed ? "Not now (Esc)" : "Close (Esc)") != 0;
    if (accepted || declined) {
        close_dialog(accepted, view.model, view.commands);
    }
}

}  // namespace hail::ui
