#include "hail/cook/model_materials.hpp"

#include "hail/cook/block_texture.hpp"
#include "hail/core/files.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace hail {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned char code = 0;
        const char* const digits = text.data() + i + 1;
        if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2) {
            decoded += static_cast<char>(code);
            i += 2;
        } else {
            decoded += text[i];
        }
    }
    return decoded;
}

/// Exporters write a texture's name as a URI, or as a path on the artist's own machine. So try it as it stands and
/// decoded, and then as a bare name beside the model.
std::optional<fs::path> find_texture(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const fs::path plain = name;
    const fs::path decoded = percent_decoded(name);
    for (const fs::path& candidate : {plain, decoded, plain.filename(), decoded.filename()}) {
        if (std::error_code error; fs::is_regular_file(folder / candidate, error)) {
            return folder / candidate;
        }
    }
    return std::nullopt;
}

Result<Image> read_texture(const aiScene& scene, const fs::path& file, const std::string& name) {
    if (const aiTexture* embedded = scene.GetEmbeddedTexture(name.c_str()); embedded != nullptr) {
        if (embedded->mHeight == 0) {  // Then it is an image file, mWidth bytes long.
            return decode_image(name, {reinterpret_cast<const std::byte*>(embedded->pcData), embedded->mWidth});
        }
        const auto columns = static_cast<int>(embedded->mWidth);
        return Image{columns, static_cast<int>(embedded->mHeight), [&](int column, int row) {
                         const aiTexel& texel = embedded->pcData[row * columns + column];
                         return Rgba{texel.r, texel.g, texel.b, texel.a};
                     }};
    }
    const auto found = find_texture(file.parent_path(), name);
    if (!found) {
        return fail(name, "is missing; put it beside the model");
    }
    return read_file(*found, max_image_bytes).and_then([&](const Bytes& bytes) { return decode_image(name, bytes); });
}

std::uint16_t add_texture(const Result<Image>& image, const fs::path& file, ImportedModels& model) {
    if (!image) {
        model.warnings.push_back(
            {file.string(), fmt::format("the texture {} {}", image.error().subject, image.error().cause)});
        return no_texture;
    }
    model.pack.textures.push_back(compress_with_mips(resized(*image, model_texture_size), BlockFormat::bc3));
    return static_cast<std::uint16_t>(model.pack.textures.size() - 1);
}

void read_colours(const aiMaterial& source, Material& material) {
    // glTF multiplies its texture by the base colour. In the older formats a texture replaces the diffuse colour.
    if (source.Get(AI_MATKEY_BASE_COLOR, material.colour) != AI_SUCCESS && material.texture == no_texture) {
        source.Get(AI_MATKEY_COLOR_DIFFUSE, material.colour);
    }
    aiColor3D glow{0, 0, 0};
    if (source.GetTextureCount(aiTextureType_EMISSIVE) == 0) {  // With a map, the colour alone would light it all.
        source.Get(AI_MATKEY_COLOR_EMISSIVE, glow);
    }
    // A vertex has one colour, so the brighter of the two gives it.
    const float shine = std::max({glow.r, glow.g, glow.b});
    const float albedo = std::max({material.colour.r, material.colour.g, material.colour.b});
    if (shine > albedo && shine > 0) {
        material.colour = {glow.r / shine, glow.g / shine, glow.b / shine, material.colour.a};
        material.emission = shine;
    } else if (shine > 0) {
        material.emission = shine / albedo;
    }
}

}  // namespace

std::vector<Material> read_materials(const aiScene& scene, const fs::path& file, ImportedModels& model) {
    std::vector<Material> materials;
    std::map<std::string, std::uint16_t> textures;
    for (const aiMaterial* source : std::span{scene.mMaterials, scene.mNumMaterials}) {
        Material& material = materials.emplace_back();
        if (aiString name;
            source->GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &material.uv_channel) == AI_SUCCESS) {
            const auto [entry, is_new] = textures.try_emplace(name.C_Str());
            if (is_new) {
                entry->second = add_texture(read_texture(scene, file, entry->first), file, model);
            }
            material.texture = entry->second;
        }
        read_colours(*source, material);
    }
    return materials;
}

}  // namespace hail
