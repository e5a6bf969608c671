#include "hail/app/world_streaming.hpp"

#include "hail/platform/process.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

namespace hail {
namespace {

/// At least two, so that one slow read does not hold up the rest.
unsigned worker_count() { return std::clamp(hardware_threads() / 2, 2U, 4U); }

void log_event(const TileGrid& grid, const StreamEvent& event, Notices& notices) {
    const auto level = event.key.level == 0 ? spdlog::level::info : spdlog::level::debug;
    const std::string name = grid.name_of(event.key);
    switch (event.kind) {
        case StreamEvent::Kind::loaded: spdlog::log(level, "loaded {}", name); break;
        case StreamEvent::Kind::unloaded: spdlog::log(level, "unloaded {}", name); break;
        case StreamEvent::Kind::entered: spdlog::info("player entered {}", name); break;
        case StreamEvent::Kind::failed: notices.complain(event.error); break;
    }
}

}  // namespace

std::unique_ptr<HeadlessSink> make_headless_sink(const WorldMemory& memory) {
    return std::make_unique<HeadlessSink>(
        HeadlessSink::Settings{.slots = memory.slots, .cell_bytes = memory.slot_bytes});
}

WorldStreaming::WorldStreaming(const World& world, TileSink& sink, std::int32_t load_distance, Notices& notices)
    : source{world},
      workers{worker_count(), lower_thread_priority},
      streamer{world.index.grid, workers, source, sink, {.load_distance = load_distance}} {
    streamer.subscribe(
        [&grid = world.index.grid, &notices](const StreamEvent& event) { log_event(grid, event, notices); });
}

}  // namespace hail
