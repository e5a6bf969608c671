#include "hail/match/save.hpp"

#include "hail/core/container.hpp"
#include "hail/game/snapshot.hpp"

#include <algorithm>
#include <utility>

namespace hail {
namespace {

constexpr FileKind save_kind{{'S', 'A', 'V', 'E'}, "save", 1, 256U << 20U, "load another save"};
static_assert(sizeof(Progress) == 24, "it is stored as it is, so it must have no padding");

}  // namespace

Progress progress_of(const Match& match) {
    const std::vector<Beacon>& beacons = match.rules().beacons;
    const auto beaten = std::ranges::count_if(beacons, [&](const Beacon& b) { return is_beaten(match.state(), b); });
    return {.score = match.player().score,
            .run_ticks = match.state().run.ticks,
            .beacons_beaten = static_cast<std::uint32_t>(beaten),
            .beacons = static_cast<std::uint32_t>(beacons.size())};
}

Save take_save(const Match& match) {
    return {.setup = match.setup(), .progress = progress_of(match), .state = write_state(match.state())};
}

Result<void> write_save(const std::filesystem::path& file, const Save& save) {
    ByteWriter writer;
    writer(save.progress);
    write_setup(writer, *save.setup);
    writer(save.state);
    return write_container(file, save_kind, writer.bytes());
}

Result<Save> read_save(const std::filesystem::path& file) {
    const auto container = read_container(file, save_kind);
    if (!container) {
        return fail(container);
    }
    Save save{.subject = file.string()};
    ByteReader reader{container->body};
    reader(save.progress);
    std::optional<MatchSetup> setup = read_setup(reader);
    reader(save.state);
    if (!setup || !reader.finished()) {
        return malformed(file, save_kind);
    }
    save.setup = std::make_shared<const MatchSetup>(std::move(*setup));
    return save;
}

Result<Match> resume(const Save& save, const BulletStoreOptions& bullets) {
    return Match::restore(save.setup, save.state, bullets, save.subject);
}

}  // namespace hail
