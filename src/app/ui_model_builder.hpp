#pragma once

#include "hail/match/match.hpp"
#include "hail/render/camera.hpp"
#include "hail/stream/tile_streamer.hpp"
#include "hail/ui/ui_model.hpp"
#include "hail/world/hover_field.hpp"

#include <vector>

namespace hail {

/// Describes the game in the interface's plain terms. Each result views memory of the builder's, until the next call
/// of the same member. `in_detail` adds what only the overlay shows.
class UiModelBuilder {
public:
    [[nodiscard]] HudModel hud(const Match& match, const Camera& camera, const HoverField& hover);
    [[nodiscard]] BulletsModel bullets(const Match& match, bool in_detail);
    [[nodiscard]] SectorsModel sectors(const TileStreamer& streamer, bool in_detail);

private:
    std::vector<ScreenDirection> offscreen_enemies_;
    std::vector<float> slot_bins_;
    std::vector<SectorMark> sector_marks_;
};

}  // namespace hail
