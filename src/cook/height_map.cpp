#include "hail/cook/height_map.hpp"

#include "hail/cook/image.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr float max_image_height_m = 9000;
/// An image of no stated scale rises by this share of its length, which gives hills that are good to fly.
constexpr float default_relief = 0.035F;

std::array<float, 4> catmull_rom_weights(float t) {
    return {t * ((2 - t) * t - 1) / 2, (t * t * (3 * t - 5) + 2) / 2, t * ((4 - 3 * t) * t + 1) / 2,
            t * t * (t - 1) / 2};
}

}  // namespace

float HeightMap::height_m(glm::vec2 at_m) const {
    const glm::vec2 pixel =
        glm::clamp((at_m - area.min_m) / area.size_m(), 0.0F, 1.0F) * glm::vec2{units.columns() - 1, units.rows() - 1};
    const glm::ivec2 first{pixel};
    const auto east = catmull_rom_weights(pixel.x - static_cast<float>(first.x));
    const auto south = catmull_rom_weights(pixel.y - static_cast<float>(first.y));
    float sum = 0;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 4; ++column) {
            sum +=
                south[row] * east[column] * static_cast<float>(units.clamped(first.x + column - 1, first.y + row - 1));
        }
    }
    return std::clamp(zero_m + sum * metres_per_unit, lowest_m, highest_m);
}

Result<HeightMap> read_height_map(const HeightImage& image, glm::vec2 centre_m) {
    auto units = read_grey_image(image.file);
    if (!units) {
        return fail(units);
    }
    const auto [least, most] = std::ranges::minmax(units->values());
    HeightMap map{std::move(*units), {centre_m - image.extent_m / 2.0F, centre_m + image.extent_m / 2.0F}};
    if (image.metres_per_unit) {
        map.metres_per_unit = *image.metres_per_unit;
    } else {
        const float relief_m = default_relief * std::max(image.extent_m.x, image.extent_m.y);
        map.metres_per_unit = relief_m / static_cast<float>(std::max(1, most - least));
        map.zero_m = -map.metres_per_unit * static_cast<float>(least);
    }
    map.lowest_m = map.zero_m + map.metres_per_unit * static_cast<float>(least);
    map.highest_m = map.zero_m + map.metres_per_unit * static_cast<float>(most);
    if (map.highest_m > max_image_height_m) {
        return fail(image.file.string(), "rises to {} m, and the limit is {} m; lower metres_per_unit", map.highest_m,
                    max_image_height_m);
    }
    return map;
}

}  // namespace hail
