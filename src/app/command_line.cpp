#include "hail/app/command_line.hpp"

#include "hail/app/room_opening.hpp"
#include "hail/core/tile_grid.hpp"
#include "hail/game/storm.hpp"
#include "hail/pool/bullet_store.hpp"
#include "hail/present/free_camera.hpp"
#include "hail/stream/tile_streamer.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <set>

// CLI11 reports through exceptions. They are thrown and caught within this file.

namespace hail {
namespace {

constexpr int max_side_px = 16'384;
constexpr std::uint64_t max_ticks = 1'000'000'000;

/// What a flag's value should have been.
struct Expected {
    std::string what;
};

/// Plain decimal only: CLI11's own reading takes 010 for eight, and -1 for a very large number.
template <class T>
T to_number(std::string_view text, T low, T high, std::string_view expected = {}) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{} && end == text.data() + text.size() && value >= low && value <= high) {
        return value;
    }
    const char* const kind = std::is_integral_v<T> ? "a whole number" : "a number";
    throw Expected{expected.empty() ? fmt::format("{} from {} to {}", kind, low, high) : std::string{expected}};
}

template <class T>
std::array<T, 2> to_pair(std::string_view text, std::string_view separators, T low, T high, std::string_view form) {
    const std::string expected = fmt::format("{}, each from {} to {}", form, low, high);
    const std::size_t split = text.find_first_of(separators);
    if (split == std::string_view::npos) {
        throw Expected{expected};
    }
    const auto part = [&](std::string_view half) {
        return to_number(CLI::detail::trim_copy(std::string{half}), low, high, expected);
    };
    return {part(text.substr(0, split)), part(text.substr(split + 1))};
}

/// The index of the word among the choices, in any letter case.
std::size_t to_choice(const std::string& word, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, CLI::detail::to_lower(word));
    if (found == choices.end()) {
        throw Expected{"one of " + CLI::detail::join(choices, ", ")};
    }
    return static_cast<std::size_t>(found - choices.begin());
}

std::array<std::uint8_t, 3> to_colour(std::string_view text) {
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    std::uint32_t rgb = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), rgb, 16);
    if (text.size() != 6 || parsed.ptr != text.data() + text.size()) {
        throw Expected{"six hexadecimal digits, such as FF00FF"};
    }
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb)};
}

/// Declares flags that take a value, and words their errors alike.
class Flags {
public:
    explicit Flags(CLI::App& app) : app_{&app} {}

    CLI::Option* value(const std::string& name, const std::string& form, const std::string& help,
                       const std::function<void(const std::string&)>& take) {
        const auto checked = [name, take](const std::string& text) {
            try {
                take(text);
            } catch (const Expected& expected) {
                throw CLI::ValidationError{name, fmt::format("'{}' is not {}", text, expected.what)};
            }
        };
        return app_->add_option_function<std::string>(name, checked, help)->type_name(form)->take_last();
    }

    template <class T, class Target>
    CLI::Option* number(const std::string& name, Target& target, T low, T high, const std::string& help) {
        return value(name, "N", help, [&target, low, high](const auto& text) { target = to_number(text, low, high); });
    }

    template <class Target>
    CLI::Option* on_off(const std::string& name, Target& target, const std::string& help) {
        return value(name, "on|off", help,
                     [&target](const auto& text) { target = to_choice(text, {"on", "off"}) == 0; });
    }

    template <class Target>
    CLI::Option* path(const std::string& name, Target& target, const std::string& form, const std::string& help) {
        return value(name, form, help,
                     [&target](const std::string& text) { target = text.empty() ? throw Expected{"a name"} : text; });
    }

    /// The file that a command works on.
    void operand(const std::string& name, std::filesystem::path& target, const std::string& help) {
        path(name, target, "", help)->multi_option_policy(CLI::MultiOptionPolicy::Throw)->required();
    }

private:
    CLI::App* app_;
};

void add_game_flags(CLI::App& app, PlayOptions& options) {
    constexpr auto any = std::numeric_limits<std::uint64_t>::max();
    Flags flags{app};
    flags.path("--world", options.world, "NAME|DIR",
               "expanse (the default), classic, one of your own, or a cooked folder");
    flags.on_off("--pooling", options.pooling, "Start with pooling on (the default) or off");
    flags.number("--bullets", options.storm_bullets, 0U, max_storm_bullets, "Keep a storm of about N bullets alive");
    flags.number("--load-distance", options.load_distance, 0, max_load_distance, "Full detail for N sectors around");
    flags.value("--gpu-budget", "MIB", "Cap the world's GPU memory (default 192)", [&options](const auto& text) {
        options.gpu_budget_bytes = static_cast<std::size_t>(to_number(text, 0.0, 1e6) * (1U << 20U));
    });
    flags.number("--disk-rate", options.disk_megabytes_per_s, 0.001, 1e6,
                 "After start-up, read tiles at N MB/s at most");
    flags.number("--threads", options.threads, 1U, BulletStoreOptions::max_threads, "Simulation threads (default 1)");
    flags.number("--seed", options.seed, std::uint64_t{0}, any, "Random seed (default 1)");
    flags.value("--at", "X,Z", "Start this many metres east and south of the origin", [&options](const auto& text) {
        const auto [x, z] = to_pair<double>(text, ",", -max_coordinate_m, max_coordinate_m, "X,Z in metres");
        options.start = Vec2q{to_q16(x), to_q16(z)};
    });
    flags.path("--assets", options.assets, "DIR", "Models, tables, patterns and looks here override the built-in ones");
    auto* ticks = flags.number("--ticks", options.ticks, std::uint64_t{0}, max_ticks,
                               "Run exactly N ticks, one a frame and unpaced; then exit");
    flags.number("--seconds", options.seconds, 0.0, 1e7, "Run for N seconds of real time; then exit")->excludes(ticks);
    flags.number("--skip", options.skip_ticks, std::uint64_t{0}, max_ticks, "Run the first N ticks at once, undrawn");
    flags.path("--save", options.save, "FILE", "Write a save on exit");
    flags.path("--stats", options.stats, "F.json", "Write timings and counts on exit");
}

void add_run_flags(CLI::App& app, PlayOptions& options) {
    Flags flags{app};
    flags.value("--difficulty", "easy|normal|hard", "Start a run at once, with no title", [&options](const auto& text) {
        options.difficulty =
            static_cast<Difficulty>(to_choice(text, {difficulty_names.begin(), difficulty_names.end()}));
    });
    flags.value("--practice", "BOSS", "Fight only this boss",
                [&options](const auto& text) { options.practice = CLI::detail::to_lower(text); });
    flags.path("--load", options.load, "FILE", "Go on from this save")
        ->excludes("--difficulty", "--practice", "--at", "--seed");
    flags.path("--record", options.record, "FILE", "Write a recording on exit, for 'hailfield replay'");
    auto* bot = app.add_flag("--autopilot", options.autopilot, "Let a bot play");
    auto* tour = app.add_flag("--tour", options.tour, "Fly a fixed route over the world, invulnerable")->excludes(bot);
    flags
        .number("--speed", options.tour_options.speed_m_per_s, 0.0, TourOptions::max_speed_m_per_s,
                "Of the tour, in metres a second (default 130)")
        ->needs(tour);
    flags
        .number("--jump-every", options.tour_options.jump_every_ticks, 1U, 1'000'000U,
                "On the tour, teleport every N ticks")
        ->needs(tour);
}

void add_display_flags(CLI::App& app, PlayOptions& options) {
    Flags flags{app};
    flags.on_off("--instancing", options.instancing, "Start with instancing on (the default) or off");
    flags.value("--size", "WxH", "Size of the picture in pixels", [&options](const auto& text) {
        const auto [width, height] = to_pair(text, "xX", 1, max_side_px, "WIDTHxHEIGHT");
        options.size = Extent{width, height};
    });
    flags.value("--quality", "low|medium|high", "Default: high, or low on a software renderer", [&](const auto& text) {
        options.quality = static_cast<RenderQuality>(to_choice(text, {"low", "medium", "high"}));
    });
    flags.value("--background", "RRGGBB", "Clear to this colour, with no sky, fog, effects or HUD",
                [&options](const auto& text) { options.background = to_colour(text); });
    flags.on_off("--vsync", options.vsync, "Start with vsync on (the default) or off");
    app.add_flag("--fullscreen", options.fullscreen, "Start fullscreen");
    app.add_flag("--overlay", options.overlay, "Start with the overlay open");
    app.add_flag("--tint", options.tint, "Start with the ground tinted by detail level and state");
    flags.number("--free-camera", options.free_camera_height_m, FreeCamera::least_height_m, FreeCamera::most_height_m,
                 "Start with the free camera, this many metres up");
    app.add_flag("--offscreen", options.offscreen, "Draw through EGL, with no display");
    auto* no_render = app.add_flag("--no-render", options.no_render, "Simulate and stream, with no OpenGL");
    flags.path("--screenshot", options.screenshot, "F.png", "Write the last frame on exit")->excludes(no_render);

    const auto load_renderdoc = [&options](const std::string& place) {
        options.renderdoc = true;
        options.renderdoc_place = place == "true" ? "" : place;  // CLI11's word for a flag without a value.
    };
    app.add_flag("--renderdoc")
        ->description("Load RenderDoc; --renderdoc=PATH for an unpacked copy")
        ->each(load_renderdoc)
        ->excludes(no_render);
    flags
        .number("--capture-frame", options.capture_frame, std::uint64_t{0}, max_ticks,
                "Capture the Nth frame with RenderDoc")
        ->excludes(no_render);
    flags.path("--capture-to", options.capture_to, "F.rdc", "Write captures to exactly this file")->excludes(no_render);
}

void add_cook_flags(CLI::App& app, CookCommand& command) {
    Flags flags{app};
    flags.operand("RECIPE", command.recipe, "A TOML recipe, or just a height map");
    flags.path("-o,--output", command.output, "DIR", "Default: among your own worlds, named after RECIPE");
    flags.number("--size", command.size_sectors, 1, max_sectors_per_side, "Make the world N by N sectors");
    flags.number("--threads", command.threads, 1U, 256U, "Default: every core");
    flags.value("--raw-size", "WxH", "Samples in a RAW height map. Default: a square", [&command](const auto& text) {
        command.raw.pixels = to_pair(text, "xX", 1, max_side_px, "WIDTHxHEIGHT");
    });
    flags.value("--byte-order", "little|big", "Of a RAW height map. Default: the smoother", [&](const auto& text) {
        command.raw.byte_order = to_choice(text, {"little", "big"}) == 0 ? std::endian::little : std::endian::big;
    });
}

/// `command` is what the app's flags fill in.
template <class Filled>
Result<Command> parse(CLI::App& app, std::vector<std::string> arguments, const Filled& command) {
    try {
        std::ranges::reverse(arguments);  // CLI11 takes them from the back.
        app.parse(arguments);
        return command;
    } catch (const CLI::CallForHelp&) {
        return PrintText{app.help()};
    } catch (const CLI::CallForVersion& version) {
        return PrintText{std::string{version.what()} + '\n'};
    } catch (const CLI::ExtrasError&) {
        const std::string extra = app.remaining().front();
        return fail(extra, "is not {} of '{}'; see --help", extra.starts_with('-') ? "a flag" : "a command or value",
                    app.get_name());
    } catch (const CLI::ParseError& error) {
        return fail("", "{}", error.what());
    }
}

Result<Command> parse_cook(const std::vector<std::string>& rest) {
    CLI::App app{"Cooks a recipe into a world that 'hailfield --world NAME|DIR' flies.", "hailfield cook"};
    CookCommand command;
    add_cook_flags(app, command);
    return parse(app, rest, command);
}

Result<Command> parse_model(const std::vector<std::string>& rest) {
    CLI::App app{"Reports what the cooker makes of a model.", "hailfield model"};
    ModelCommand command;
    Flags{app}.operand("FILE", command.file, "A glTF, GLB, OBJ, FBX, PLY, STL or COLLADA file");
    app.add_flag("--json", command.json, "Print the report as JSON");
    return parse(app, rest, command);
}

Result<Command> parse_check(const std::vector<std::string>& rest) {
    CLI::App app{"Verifies a cooked world, and names every bad sector and file.", "hailfield check"};
    CheckCommand command;
    Flags{app}.operand("DIR", command.world, "A cooked folder, or a world's name");
    return parse(app, rest, command);
}

void add_host_flags(CLI::App& app, RoomRequest& room) {
    constexpr auto most_players = static_cast<std::uint8_t>(max_seats);
    Flags flags{app};
    flags.path("--room", room.name, "NAME", "What the lobby calls it");
    flags.number("--port", room.port, std::uint16_t{0}, std::uint16_t{UINT16_MAX},
                 "UDP port (default 27460; 0 takes any)");
    flags.path("--bind", room.address, "ADDRESS", "Listen only on this address (default: on all)");
    flags.number("--wait-for", room.wait_for, std::uint8_t{0}, most_players,
                 "Start once N players are in, counting a host who flies");
    flags.number("--players", room.player_limit, std::uint8_t{1}, most_players, "Let in N players at most (default 8)");
    app.add_flag("--unlisted", room.unlisted, "Do not answer the lobby");
    const auto add_property = [&room](const std::string& text) {
        const auto property = parse_property(text);
        room.properties.push_back(
            property ? *property
                     : throw CLI::ValidationError{"--property", fmt::format("'{}' is not KEY=VALUE", text)});
    };
    app.add_option("--property", "For the lobby to show; it may be repeated")
        ->type_name("KEY=VALUE")
        ->take_all()
        ->each(add_property);
}

Result<Command> parse_room(CLI::App& app, const std::vector<std::string>& rest, PlayOptions& options, bool hosts) {
    RoomRequest& room = options.room;
    Flags flags{app};
    flags.path("--name", room.player_name, "NAME", "What the others see you as (default: as in the menu)");
    flags.value("--password", "TEXT", "Never sent in the clear", [&room](const auto& text) { room.password = text; })
        ->envname("HAILFIELD_PASSWORD");
    app.remove_option(app.get_option("--skip"));
    if (hosts) {
        room.role = RoomRequest::Role::host;
        app.name("hailfield host")->description("Opens a room. With --no-render and no bot, it is a dedicated server.");
        add_host_flags(app, room);
    } else {
        room.role = RoomRequest::Role::join;
        app.name("hailfield join")
            ->description("Joins a room, whose host has chosen the run. Without --world, it takes the host's.");
        flags.path("ADDRESS:PORT", room.address, "", "The host's")
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
            ->required();
        app.get_option("--seed")->description("Has no effect: the host's counts");
        for (const char* const hosts_choice : {"--load", "--difficulty", "--practice"}) {
            app.remove_option(app.get_option(hosts_choice));
        }
    }
    return parse(app, rest, options).and_then([&](const Command& command) {
        return check_request(room).map([&] { return command; });
    });
}

Result<Command> parse_rooms(const std::vector<std::string>& rest) {
    CLI::App app{"Lists the rooms on the local network.", "hailfield rooms"};
    RoomsCommand command;
    Flags{app}.number("--seconds", command.seconds, 0.1, 3600.0, "Listen for N seconds (default 1.5)");
    app.add_flag("--json", command.json, "Print them as JSON");
    return parse(app, rest, command);
}

Result<Command> parse_pattern(CLI::App& app, const std::vector<std::string>& rest, PlayOptions& options) {
    app.name("hailfield pattern")->description("Shows a BulletML file, and again whenever it is saved.");
    Flags flags{app};
    flags.operand("FILE", options.pattern, "A BulletML file");
    flags.number("--rank", options.rank, 0.0, 1.0, "$rank (default 0.5)");
    bool json = false;
    app.add_flag("--json", json, "With no window, print its trace over --ticks")->needs("--ticks");
    auto command = parse(app, rest, options);
    if (command && json) {
        return TraceCommand{options.pattern, static_cast<std::uint32_t>(options.ticks.value_or(0)), options.rank};
    }
    return command;
}

Result<Command> parse_bench(CLI::App& app, const std::vector<std::string>& rest, PlayOptions& options) {
    app.name("hailfield bench")->description("Flies a minute of storms with pooling on and off, and writes a report.");
    // The course is fixed, so only flags that its report accounts for are left.
    const std::set<std::string> kept{"--help",       "--world",      "--threads",   "--size",  "--quality",
                                     "--instancing", "--fullscreen", "--offscreen", "--stats", "--screenshot"};
    for (CLI::Option* const option : app.get_options([&](CLI::Option* o) { return !kept.contains(o->get_name()); })) {
        app.remove_option(option);
    }
    Flags{app}.number("--seconds", options.bench_seconds, 1.0, 3600.0, "Fly the course in N seconds; then exit");
    options.bench = true;
    return parse(app, rest, options);
}

}  // namespace

Result<Command> parse_command_line(const std::vector<std::string>& arguments) {
    const std::string_view first = arguments.empty() ? std::string_view{} : arguments.front();
    if (first == "check") {
        return parse_check({arguments.begin() + 1, arguments.end()});
    }
    if (first == "model") {
        return parse_model({arguments.begin() + 1, arguments.end()});
    }
    constexpr std::array names{"play", "host", "join", "rooms", "replay", "pattern", "bench", "cook"};
    const bool is_named = std::ranges::find(names, first) != names.end();
    const std::vector<std::string> rest(arguments.begin() + (is_named ? 1 : 0), arguments.end());
    if (first == "rooms") {
        return parse_rooms(rest);
    }
    if (first == "cook") {
        return parse_cook(rest);
    }

    CLI::App app{"An open-world bullet hell. F1 in the game lists the keys.", "hailfield"};
    app.set_version_flag("--version", "Hailfield " HAIL_VERSION);
    app.get_formatter()->column_width(32);
    PlayOptions options{.arguments = arguments};
    add_game_flags(app, options);
    add_display_flags(app, options);
    if (first == "pattern") {
        return parse_pattern(app, rest, options);
    }
    if (first == "bench") {
        return parse_bench(app, rest, options);
    }
    if (first == "replay") {
        app.name("hailfield replay")->description("Plays a recording, and fails at the first tick that differs.");
        Flags{app}.operand("FILE", options.replay, "What --record wrote");
        for (const char* const recorded : {"--bullets", "--seed", "--at"}) {
            app.remove_option(app.get_option(recorded));
        }
        return parse(app, rest, options);
    }
    add_run_flags(app, options);
    if (first == "host" || first == "join") {
        return parse_room(app, rest, options, first == "host");
    }
    app.footer(
        "Commands, each with a --help of its own:\n"
        "  play                          The default\n"
        "  host --room NAME --port P     Open a room for co-op\n"
        "  join ADDRESS:PORT             Join one\n"
        "  rooms                         List those on the local network\n"
        "  replay FILE                   Play a recording\n"
        "  model FILE                    Report what the cooker makes of a model\n"
        "  pattern FILE                  Watch a BulletML file\n"
        "  bench                         Measure this machine, with pooling on and off\n"
        "  check DIR                     Verify a cooked world\n"
        "  cook RECIPE.toml [-o DIR]     Cook a world, from a recipe or just a height map");
    return parse(app, rest, options);
}

}  // namespace hail
