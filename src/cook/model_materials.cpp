#include "hail/cook/model_materials.hpp"

#include "hail/cook/block_texture.hpp"
#include "hail/core/files.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace hail {
namespace {

namespace fs = std::filesystem;

Result<Image> read_texture(const aiScene& scene, const fs::path& file, const std::string& name, ModelSources& sources) {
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
    return sources.find(name, std::array{file.parent_path()}).and_then([&](const ModelSources::Found& found) {
        return decode_image(name, found.bytes);
    });
}

std::uint16_t add_texture(const Result<Image>& image, const fs::path& file, ImportedModel& model) {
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

std::vector<Material> read_materials(const aiScene& scene, const fs::path& file, ModelSources& sources,
                                     ImportedModel& model) {
    std::vector<Material> materials;
    std::map<std::string, std::uint16_t> textures;
    for (const aiMaterial* source : std::span{scene.mMaterials, scene.mNumMaterials}) {
        Material& material = materials.emplace_back();
        if (aiString name;
            source->GetTexture(aiTextureType_DIFFUSE, 0, &name, nullptr, &material.uv_channel) == AI_SUCCESS) {
            const auto [entry, is_new] = textures.try_emplace(name.C_Str());
            if (is_new) {
                entry->second = add_texture(read_texture(scene, file, entry->first, sources), file, model);
            }
            material.texture = entry->second;
        }
        read_colours(*source, material);
    }
    return materials;
}

}  // namespace hail
