#include "hail/cook/image.hpp"

#include "hail/cook/file_endings.hpp"
#include "hail/core/files.hpp"

#include <stb_image.h>

#include <algorithm>
#include <cctype>
#include <cstring>
#include <limits>
#include <memory>

namespace hail {
namespace {

struct Encoded {
    const stbi_uc* data = nullptr;
    int size_bytes = 0;
    glm::ivec2 pixels{};
    int channels = 0;
    bool is_16_bit = false;
};

/// Reads the header, so that an image too large to hold is refused before it is decoded.
Result<Encoded> inspect(const std::string& subject, std::span<const std::byte> bytes) {
    Encoded image{reinterpret_cast<const stbi_uc*>(bytes.data()),
                  static_cast<int>(std::min(bytes.size(), max_image_bytes))};
    if (bytes.empty() ||
        stbi_info_from_memory(image.data, image.size_bytes, &image.pixels.x, &image.pixels.y, &image.channels) == 0) {
        return fail(subject, "is damaged, or is not a PNG, JPEG, BMP or TGA image; save it as PNG");
    }
    if (std::min(image.pixels.x, image.pixels.y) < 1 || std::max(image.pixels.x, image.pixels.y) > max_image_side) {
        return fail(subject, "is {}x{} pixels, outside the range 1 to {} a side", image.pixels.x, image.pixels.y,
                    max_image_side);
    }
    // stb_image reads these without complaint, but swaps the bytes of a 16-bit PGM and tone-maps an HDR.
    if (image.data[0] == 'P' || stbi_is_hdr_from_memory(image.data, image.size_bytes) != 0) {
        return fail(subject, "is a PGM, PPM or HDR image, which is not supported; save it as PNG");
    }
    image.is_16_bit = stbi_is_16_bit_from_memory(image.data, image.size_bytes) != 0;
    return image;
}

/// `load` is one of stb_image's decoders, and `convert` makes a Pixel from a pointer to its channels.
template <class Pixel>
Result<Raster<Pixel>> decode(const std::string& subject, const Encoded& image, int channels, auto load, auto convert) {
    glm::ivec2 size{};
    auto* const decoded = load(image.data, image.size_bytes, &size.x, &size.y, nullptr, channels);
    const std::unique_ptr<void, decltype(&stbi_image_free)> owner{decoded, &stbi_image_free};
    if (decoded == nullptr) {
        return fail(subject, "is damaged or cut short: its pixels cannot be decoded");
    }
    return Raster<Pixel>{size.x, size.y, [&](int column, int row) {
                             return convert(decoded + (std::ptrdiff_t{row} * size.x + column) * channels);
                         }};
}

}  // namespace

bool is_image_name(const std::filesystem::path& file) {
    return has_ending(file, {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".pgm", ".tif", ".tiff"});
}

Result<glm::ivec2> read_image_size(const std::filesystem::path& file) {
    return read_file(file, max_image_bytes).and_then([&](const Bytes& bytes) {
        return inspect(file.string(), bytes).map([](const Encoded& image) { return image.pixels; });
    });
}

Result<GreyImage> read_grey_image(const std::filesystem::path& file) {
    const auto bytes = read_file(file, max_image_bytes);
    const auto image = bytes ? inspect(file.string(), *bytes) : fail(bytes);
    if (!image) {
        return fail(image);
    }
    const int channels = image->channels >= 3 ? 4 : 2;
    const int tinge = image->is_16_bit ? 2048 : 8;  // What lossy compression leaves in a grey picture.
    bool is_coloured = false;
    const auto grey = [&](const auto* c) {
        const int value = channels == 2 ? c[0] : (77 * c[0] + 150 * c[1] + 29 * c[2]) >> 8;
        const bool is_clear = c[channels - 1] == 0;
        is_coloured |= channels == 4 && !is_clear && std::abs(c[0] - c[1]) + std::abs(c[1] - c[2]) > tinge;
        return is_clear ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(value);
    };
    auto values = image->is_16_bit ? decode<float>(file.string(), *image, channels, stbi_load_16_from_memory, grey)
                                   : decode<float>(file.string(), *image, channels, stbi_load_from_memory, grey);
    return values ? Result<GreyImage>{GreyImage{std::move(*values), image->is_16_bit, is_coloured}} : fail(values);
}

Result<Image> decode_image(const std::string& subject, std::span<const std::byte> bytes) {
    return inspect(subject, bytes).and_then([&](const Encoded& image) {
        return decode<Rgba>(subject, image, 4, stbi_load_from_memory,
                            [](const stbi_uc* c) { return Rgba{c[0], c[1], c[2], c[3]}; });
    });
}

Image resized(const Image& image, int side) {
    const glm::ivec2 size{image.columns(), image.rows()};
    return {side, side, [&](int column, int row) {
                const glm::ivec2 first = glm::ivec2{column, row} * size / side;
                const glm::ivec2 next = glm::ivec2{column + 1, row + 1} * size / side;
                const glm::ivec2 count{std::max(1, next.x - first.x), std::max(1, next.y - first.y)};
                const int area = count.x * count.y;
                Rgba mean{};
                for (std::size_t channel = 0; channel < mean.size(); ++channel) {
                    int sum = area / 2;
                    for (int i = 0; i < area; ++i) {
                        sum += image.at(first.x + i % count.x, first.y + i / count.x)[channel];
                    }
                    mean[channel] = static_cast<std::uint8_t>(sum / area);
                }
                return mean;
            }};
}

}  // namespace hail
