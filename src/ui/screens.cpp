#include "hail/ui/screens.hpp"

#include "hail/ui/figures.hpp"

namespace hail::ui {
namespace {

constexpr float help_row_height = 22;

/// Takes its room from the top of `column`.
void draw_key_list(Canvas& canvas, Rect& column, std::string_view title, std::initializer_list<KeyHint> hints) {
    heading(canvas, column.cut_top(26), title);
    for (const KeyHint& hint : hints) {
        Rect row = column.cut_top(help_row_height);
        Rect keys = row.cut_left(80);
        keycap(canvas, keys, hint.key);
        canvas.text(row, hint.action);
    }
    column.cut_top(6);
}

}  // namespace

void draw_help(const View& view) {
    Canvas& canvas = view.canvas;
    const auto name = [&view](Key key) { return view.input.name_of(key); };
    const Rect frame = canvas.screen().middle(680, 392);
    sheet(canvas, frame, colours::cyan);
    Rect rest = frame.inset(26, 16);
    const Rect top = rest.cut_top(36);
    canvas.text(top, "HAILFIELD", {Font::large});
    canvas.text(top, "F1 or Esc closes this", {Font::small, colours::muted, Align::right});

    const Rect tip = rest.cut_bottom(2 * line_height);
    canvas.paragraph(tip,
                     fmt::format("To see what pooling is worth, press {} three times for a storm of 250,000 bullets, "
                                 "F3 for the overlay, and then {}. Pooling shows in the CPU time; instancing is what "
                                 "shows in a RenderDoc capture.",
                                 name(Key::b), name(Key::p)),
                     colours::muted);

    Rect left = rest.part(0, 2, 30);
    draw_key_list(canvas, left, "FLY",
                  {{movement_keys(view.input), "Move"},
                   {"Mouse", "Aim"},
                   {name(Key::mouse_left), "Fire"},
                   {"Shift", "Focus: slow, with the hit point shown"},
                   {"Space", "Boost"}});
    draw_key_list(
        canvas, left, "GAME",
        {{"Esc", "Pause and settings"}, {"F1", "This help"}, {"F2", "Screenshot"}, {"Alt+Enter", "Fullscreen"}});

    Rect right = rest.part(1, 2, 30);
    draw_key_list(canvas, right, "EXPERIMENT",
                  {{name(Key::p), "Pooling on or off"},
                   {name(Key::i), "Instancing on or off"},
                   {name(Key::b), "Larger storm"},
                   {"Shift+" + name(Key::b), "Smaller storm"},
                   {name(Key::left_bracket) + "  " + name(Key::right_bracket), "Load distance"}});
    draw_key_list(canvas, right, "INSPECT",
                  {{"F3", "Overlay"}, {"F6", "Freeze"}, {"F7", "Step one tick"}, {"F12", "RenderDoc capture"}});
}

void draw_death_screen(const View& view) {
    Canvas& canvas = view.canvas;
    const HudModel& hud = view.model.hud;
    canvas.fill(canvas.screen(), Colour{0x1A0410, 0.5F});
    const Rect band = canvas.screen().middle(560, 140);
    canvas.fill_slanted(band, colours::sheet);
    canvas.fill_slanted({band.x, band.y, band.height * slant + 5, band.height}, colours::red);
    Rect rest = band.inset(40, 14);
    canvas.text(rest.cut_top(56), "SHOT DOWN", {Font::title, colours::bone, Align::centre});
    canvas.text(rest.cut_top(26), fmt::format("Score {}  ·  Graze {}", grouped(hud.score), grouped(hud.grazes)),
                {Font::body, colours::cyan, Align::centre});
    hint_row(canvas, rest, {{view.input.name_of(Key::r), "or Enter to fly again"}, {"Esc", "menu"}});
}

}  // namespace hail::ui
