#include "hail/ui/compass.hpp"
#include "hail/ui/figures.hpp"
#include "hail/ui/key_hints.hpp"
#include "hail/ui/menu_list.hpp"
#include "hail/ui/relief.hpp"

namespace hail::ui {
namespace {

constexpr float legend_width = 220;

/// The world, as large as fits in some room and in its own proportions, with north up.
struct Chart {
    MapPoint north_west;
    float width_m;
    float height_m;
    Rect area;

    Chart(const HeightGrid& ground, const Rect& room)
        : north_west{ground.north_west},
          width_m{std::max(1.0F, ground.south_east.x_m - north_west.x_m)},
          height_m{std::max(1.0F, ground.south_east.z_m - north_west.z_m)} {
        const float scale = std::min(room.width / width_m, room.height / height_m);
        area = room.middle(width_m * scale, height_m * scale);
    }

    [[nodiscard]] Point at(MapPoint place) const {
        return {area.x + area.width * saturated((place.x_m - north_west.x_m) / width_m),
                area.y + area.height * saturated((place.z_m - north_west.z_m) / height_m)};
    }
};

void draw_encounter(Canvas& canvas, Point at, bool beaten) {
    canvas.disc(at, 4, colours::ink.faded(0.8F));
    canvas.disc(at, 2.75F, beaten ? colours::muted.faded(0.7F) : colours::red);
}

void draw_route(Canvas& canvas, Point from, Point to) {
    const int dots = static_cast<int>(std::hypot(to.x - from.x, to.y - from.y) / 8);
    for (int dot = 1; dot < dots; ++dot) {
        const float along = static_cast<float>(dot) / static_cast<float>(dots);
        canvas.disc({std::lerp(from.x, to.x, along), std::lerp(from.y, to.y, along)}, 1.5F, colours::amber);
    }
}

void draw_chart(Canvas& canvas, const Chart& chart, const MapModel& map) {
    canvas.fill(chart.area.inset(-1, -1), colours::rule);
    draw_relief(canvas, chart.area, map.ground);
    for (const EncounterModel& encounter : map.encounters) {
        draw_encounter(canvas, chart.at(encounter.position), encounter.beaten);
    }
    if (const std::optional<std::size_t> next = next_beacon(map)) {
        draw_route(canvas, chart.at(map.craft), chart.at(map.beacons[*next].position));
    }
    for (std::size_t index = 0; index < map.beacons.size(); ++index) {
        draw_beacon(canvas, chart.at(map.beacons[index].position), map, index);
    }
    dart(canvas, chart.at(map.craft), {std::sin(map.heading_rad), -std::cos(map.heading_rad)}, 7, colours::cyan);
}

void draw_legend(const View& view, Rect column, float world_width_m) {
    Canvas& canvas = view.canvas;
    const MapModel& map = view.model.map;
    canvas.text(column.cut_top(36), "MAP", {Font::large});
    canvas.text(column.cut_top(20), fmt::format("North is up. {} across.", distance_text(world_width_m)),
                {Font::small, colours::muted});

    Rect key = column.cut_bottom(3 * 22);
    const auto entry = [&](std::string_view text) {
        Rect row = key.cut_top(22);
        const Point mark = row.cut_left(28).centre();
        canvas.text(row.inset(8, 0), text, {Font::small, colours::muted});
        return mark;
    };
    dart(canvas, entry("You"), {0, -1}, 6, colours::cyan);
    draw_encounter(canvas, entry("Enemies"), /*beaten=*/false);
    draw_encounter(canvas, entry("Cleared"), /*beaten=*/true);

    column.cut_top(10);
    if (!map.beacons.empty()) {
        heading(
            canvas, column.cut_top(26), "BEACONS",
            fmt::format("{} of {}", std::ranges::count(map.beacons, true, &BeaconModel::beaten), map.beacons.size()));
    }
    for (std::size_t index = 0; index < map.beacons.size() && column.height >= 32; ++index) {
        const BeaconModel& beacon = map.beacons[index];
        Rect row = column.cut_top(32);
        draw_beacon(canvas, row.cut_left(28).centre(), map, index);
        row.cut_left(8);
        canvas.text(row.cut_right(56),
                    beacon.beaten ? "beaten" : distance_text(way_to(map, beacon.position).distance_m),
                    {Font::small, colours::muted, Align::right});
        canvas.text(row, capitalised(beacon.boss), {Font::body, beacon.beaten ? colours::muted : colours::bone});
    }
}

class MapScreen final : public Screen {
public:
    void answer(const View& view, const KeyPress& press) override {
        const MenuMove move = MenuMove::of(view, press);
        const bool is_map_key = view.bindings().action_of(press.key) == Action::map && !press.repeat;
        if (move.accept || move.back || is_map_key) {
            view.go(Route::back);
        }
    }

    void draw(const View& view) override {
        Canvas& canvas = view.canvas;
        Rect screen = canvas.screen();
        canvas.fill(screen, colours::veil);
        hint_row(canvas, screen.cut_bottom(23), {{binding_name(view, Action::map), "close"}}, colours::sheet);

        const float side = std::min({screen.height - 60, screen.width - legend_width - 90, 760.0F});
        const Rect frame = screen.middle(side + legend_width + 60, side + 36);
        sheet(canvas, frame, colours::cyan);
        Rect rest = frame.inset(18, 18);
        const Chart chart{view.model.map.ground, rest.cut_left(side)};
        draw_chart(canvas, chart, view.model.map);
        draw_legend(view, rest.cut_right(legend_width), chart.width_m);
        if (view.clicks_in(canvas.screen()) != 0) {
            view.go(Route::back);
        }
    }
};

}  // namespace

std::unique_ptr<Screen> make_map_screen() { return std::make_unique<MapScreen>(); }

}  // namespace hail::ui
