#include "hail/app/cook_command.hpp"

#include "hail/app/data_folders.hpp"
#include "hail/app/progress_bar.hpp"
#include "hail/cook/cook.hpp"
#include "hail/core/timing.hpp"

#include <spdlog/spdlog.h>

namespace hail {
namespace {

Result<CookReport> cook_with_progress(const CookCommand& command, const QuitSignal& quit) {
    constexpr double quiet_ms = 300;  // A cook that fails or finishes at once needs no bar.
    const Stopwatch stopwatch;
    ProgressBar bar{"Cooking " + command.recipe.stem().string()};
    const auto progress = [&](std::string_view stage, std::size_t done, std::size_t total) {
        if (stopwatch.elapsed_ms() > quiet_ms) {
            bar.show(stage, done, total);
        }
    };
    return cook_world(
        {.recipe = command.recipe, .assets = assets_folder(), .size_sectors = command.size_sectors},
        {.output = command.output, .threads = command.threads, .progress = progress, .cancelled = [&quit] {
             return quit.raised();
         }});
}

}  // namespace

Result<void> run_cook_command(const CookCommand& command, const QuitSignal& quit) {
    const Stopwatch stopwatch;
    return cook_with_progress(command, quit).map([&](const CookReport& report) {
        for (const Error& warning : report.warnings) {
            spdlog::warn("{}", warning.message());
        }
        spdlog::info("cooked {} sectors ({} tiles, {} encounters) into {} in {:.1f} s", report.sectors, report.tiles,
                     report.encounters, command.output.string(), stopwatch.elapsed_ms() / 1000);
    });
}

}  // namespace hail
