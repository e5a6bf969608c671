#include "hail/cook/image.hpp"

#include "cooking.hpp"

#include <gmock/gmock.h>
#include <stb_image_write.h>

#include <cstdint>
#include <map>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace hail::test {
namespace {

/// One picture in each format, longer than a decoder reads at once.
std::map<std::string, Bytes> encoded_pictures() {
    constexpr int side = 48;
    std::vector<std::uint8_t> pixels(std::size_t{3} * side * side);
    std::iota(pixels.begin(), pixels.end(), std::uint8_t{0});
    const auto append = [](void* file, void* data, int size) {
        const auto* const first = static_cast<const std::byte*>(data);
        static_cast<Bytes*>(file)->insert(static_cast<Bytes*>(file)->end(), first, first + size);
    };
    std::map<std::string, Bytes> files;
    stbi_write_png_to_func(append, &files["png"], side, side, 3, pixels.data(), 0);
    stbi_write_jpg_to_func(append, &files["jpg"], side, side, 3, pixels.data(), 90);
    stbi_write_bmp_to_func(append, &files["bmp"], side, side, 3, pixels.data());
    stbi_write_tga_to_func(append, &files["packed tga"], side, side, 3, pixels.data());
    Bytes& plain = files["plain tga"] = files["packed tga"];
    plain.at(2) = std::byte{2};
    plain.resize(18 + pixels.size());
    return files;
}

TEST(Image, OneThatIsCutShortAnywhereIsRefusedInEveryFormat) {
    for (const auto& [format, bytes] : encoded_pictures()) {
        EXPECT_EQ(message_of(decode_image(format, bytes)), "no error");
        for (const std::size_t kept : {bytes.size() / 2, bytes.size() - 7, bytes.size() - 1}) {
            EXPECT_THAT(message_of(decode_image(format, std::span{bytes}.first(kept))),
                        testing::StartsWith(format + ": is damaged"));
        }
    }
}

TEST(Image, APngWithAnyByteOfItsPixelsChangedIsRefused) {
    constexpr std::size_t end_chunk_bytes = 12;
    const Bytes sound = encoded_pictures().at("png");
    for (std::size_t at = 0; at < sound.size() - end_chunk_bytes; ++at) {
        Bytes bytes = sound;
        bytes[at] ^= std::byte{1};
        EXPECT_FALSE(decode_image("png", bytes)) << at;
    }
}

}  // namespace
}  // namespace hail::test
