#pragma once

#include "hail/app/notices.hpp"
#include "hail/core/executor.hpp"
#include "hail/render/world_memory.hpp"
#include "hail/render/world_tile_source.hpp"
#include "hail/stream/headless_sink.hpp"
#include "hail/stream/tile_streamer.hpp"

#include <memory>

namespace hail {

/// A sink with the slots that the renderer would have, for a run that draws nothing.
[[nodiscard]] std::unique_ptr<HeadlessSink> make_headless_sink(const WorldMemory& memory);

/// Streams one cooked world: its source, its worker threads and the streamer between them, which logs its events.
struct WorldStreaming {
    /// The world, the sink and the notices must outlive it.
    WorldStreaming(const World& world, TileSink& sink, std::int32_t load_distance, Notices& notices);

    WorldTileSource source;
    WorkerThreads workers;
    TileStreamer streamer;
};

}  // namespace hail
