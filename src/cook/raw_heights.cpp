#include "hail/cook/raw_heights.hpp"

#include "hail/cook/file_endings.hpp"
#include "hail/core/files.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <compare>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace hail {
namespace {

namespace fs = std::filesystem;

/// Past this share of the range between one sample and the next, on average, it is noise and not ground.
constexpr double roughest_ground = 0.12;

/// How a file's bytes divide into samples.
struct RawShape {
    glm::ivec2 pixels{};
    std::size_t sample_bytes = 2;  ///< 1 and 2 are integers, and 4 is a float.
};

bool is_srtm(const fs::path& file) { return has_ending(file, {".hgt"}); }

std::vector<std::size_t> sample_sizes_for(const fs::path& file) {
    if (has_ending(file, {".raw"})) {
        return {2, 1, 4};
    }
    if (has_ending(file, {".r8"})) {
        return {1};
    }
    return {has_ending(file, {".r32"}) ? 4U : 2U};
}

/// The last "640x480" in a name such as "isle_640x480.r16".
std::optional<glm::ivec2> pixels_in_name(const fs::path& file) {
    constexpr const char* digits = "0123456789";
    const std::string name = file.stem().string();
    std::optional<glm::ivec2> found;
    for (std::size_t x = name.find_first_of("xX", 1); x != std::string::npos; x = name.find_first_of("xX", x + 1)) {
        const std::size_t start = name.find_last_not_of(digits, x - 1) + 1;
        if (glm::ivec2 pixels{}; std::from_chars(&name[start], &name[x], pixels.x).ec == std::errc{} &&
                                 std::from_chars(&name[x + 1], &name[name.size()], pixels.y).ec == std::errc{}) {
            found = pixels;
        }
    }
    return found;
}

/// Of the middle of a tile that is named for its south-west corner, as in "N36W085".
std::optional<double> latitude_in_name(const fs::path& file) {
    std::string name = file.stem().string();
    std::ranges::transform(name, name.begin(),
                           [](unsigned char c) { return std::isdigit(c) != 0 ? '0' : std::toupper(c); });
    for (const std::string_view form : {"N00E000", "N00W000", "S00E000", "S00W000"}) {
        if (const std::size_t at = name.find(form); at != std::string::npos) {
            const int degrees = std::stoi(file.stem().string().substr(at + 1, 2));
            return (form.front() == 'N' ? degrees : -degrees) + 0.5;
        }
    }
    return std::nullopt;
}

Result<RawShape> shape_of(const fs::path& file, const RawLayout& given, std::size_t size_bytes) {
    const std::vector<std::size_t> sample_sizes = sample_sizes_for(file);
    const auto stated =
        given.pixels ? std::optional{glm::ivec2{given.pixels->front(), given.pixels->back()}} : pixels_in_name(file);
    std::vector<RawShape> candidates;
    for (const std::size_t sample_bytes : stated ? sample_sizes : std::vector<std::size_t>{}) {
        candidates.push_back({*stated, sample_bytes});
    }
    for (const std::size_t sample_bytes : given.pixels ? std::vector<std::size_t>{} : sample_sizes) {
        const double samples = static_cast<double>(size_bytes) / static_cast<double>(sample_bytes);
        candidates.push_back({glm::ivec2{static_cast<int>(std::lround(std::sqrt(samples)))}, sample_bytes});
    }
    for (const RawShape& shape : candidates) {
        if (shape.sample_bytes * shape.pixels.x * shape.pixels.y == size_bytes) {
            return checked_pixels(file, shape.pixels.x, shape.pixels.y).map([&](glm::ivec2) { return shape; });
        }
    }
    if (given.pixels) {
        return fail(file.string(), "is {} bytes long, which does not fit {}x{} samples; check the size that you gave",
                    size_bytes, given.pixels->front(), given.pixels->back());
    }
    return fail(file.string(), "is {} bytes long, {}", size_bytes,
                is_srtm(file) ? "and an SRTM tile has 1201x1201 or 3601x3601 samples of 2 bytes; it may be cut short"
                              : "which is no square of samples; give --raw-size WxH, or 'pixels' under [heights]");
}

/// The lesser of two is the more like ground.
struct Roughness {
    int wild_floats = 0;   ///< Too large or too small to be heights.
    double mean_step = 0;  ///< Between neighbours, eastwards and southwards.
    double range = 0;

    auto operator<=>(const Roughness&) const = default;
};

/// A file's bytes, taken in one byte order.
struct RawReading {
    std::span<const std::byte> bytes;
    RawShape shape;
    std::endian order;
    bool is_signed;

    [[nodiscard]] float at(int column, int row) const {
        const std::size_t first = shape.sample_bytes * (std::size_t{1} * row * shape.pixels.x + column);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < shape.sample_bytes; ++i) {
            const std::size_t place = order == std::endian::big ? i : shape.sample_bytes - 1 - i;
            bits = bits << 8U | std::to_integer<std::uint32_t>(bytes[first + place]);
        }
        if (shape.sample_bytes == 4) {
            return std::bit_cast<float>(bits);
        }
        return is_signed ? static_cast<std::int16_t>(bits) : static_cast<float>(bits);
    }

    /// Over some of the rows.
    [[nodiscard]] Roughness roughness() const {
        const auto is_tame = [](float value) {
            return value == 0 || (std::abs(value) > 1e-20F && std::abs(value) < 1e9F);
        };
        Roughness found;
        int steps = 0;
        std::pair extremes{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
        for (int row = 0; row + 1 < shape.pixels.y; row += 1 + shape.pixels.y / 256) {
            for (int column = 0; column + 1 < shape.pixels.x; ++column) {
                const std::array near{at(column, row), at(column + 1, row), at(column, row + 1)};
                if (!std::ranges::all_of(near, is_tame)) {
                    ++found.wild_floats;
                    continue;
                }
                found.mean_step += static_cast<double>(std::abs(near[1] - near[0]) + std::abs(near[2] - near[0]));
                steps += 2;
                extremes = {std::min(extremes.first, near[0]), std::max(extremes.second, near[0])};
                found.range = static_cast<double>(extremes.second - extremes.first);
            }
        }
        found.mean_step /= std::max(steps, 1);
        return found;
    }
};

/// Settles what the file does not say, and tells the user what was settled.
void interpret(const fs::path& file, const RawLayout& given, RawReading& reading, CookRemarks& remarks) {
    const RawShape& shape = reading.shape;
    std::string order;
    if (shape.sample_bytes > 1 && !given.byte_order) {
        const RawReading swapped{reading.bytes, shape, std::endian::big, false};
        reading.order = swapped.roughness() < reading.roughness() ? std::endian::big : reading.order;
        order = fmt::format(", {}-endian, which gives the smoother ground",
                            reading.order == std::endian::big ? "big" : "little");
    }
    if (!given.pixels || !order.empty()) {
        remarks.notes.push_back(
            {file.string(), fmt::format("read as {}x{} samples of {} bits{}; if that is wrong, give "
                                        "--raw-size WxH or --byte-order",
                                        shape.pixels.x, shape.pixels.y, 8 * shape.sample_bytes, order)});
    }
    if (const Roughness rough = reading.roughness();
        rough.mean_step > roughest_ground * rough.range && std::min(shape.pixels.x, shape.pixels.y) > 16) {
        remarks.warnings.push_back({file.string(), "looks like noise; check its size and byte order"});
    }
}

}  // namespace

Result<HeightHeader> read_raw_header(const fs::path& file, const RawLayout& given) {
    return checked_file_size(file, max_height_file_bytes)
        .and_then([&](std::size_t size_bytes) { return shape_of(file, given, size_bytes); })
        .map([&](const RawShape& shape) {
            if (!is_srtm(file)) {
                return HeightHeader{shape.pixels};
            }
            // A tile spans one degree, from its first sample to its last.
            const glm::dvec2 span_m = metres_per_degree(latitude_in_name(file).value_or(0));
            return HeightHeader{shape.pixels, span_m / glm::dvec2{glm::max(shape.pixels - 1, 1)}, 1.0F};
        });
}

Result<HeightSamples> read_raw_samples(const fs::path& file, const RawLayout& given, CookRemarks& remarks) {
    const auto bytes = read_file(file, max_height_file_bytes);
    const auto shape = bytes ? shape_of(file, given, bytes->size()) : fail(bytes);
    if (!shape) {
        return fail(shape);
    }
    const bool srtm = is_srtm(file);
    RawReading reading{*bytes, *shape, given.byte_order.value_or(srtm ? std::endian::big : std::endian::little), srtm};
    if (!srtm) {
        interpret(file, given, reading, remarks);
    } else if (!latitude_in_name(file)) {
        remarks.warnings.push_back(
            {file.string(),
             "has no latitude in its name, so it is taken to lie on the equator; name it like N36W085.hgt"});
    }
    return HeightSamples{
        {shape->pixels.x, shape->pixels.y, [&](int column, int row) { return reading.at(column, row); }},
        shape->sample_bytes == 1};
}

}  // namespace hail
