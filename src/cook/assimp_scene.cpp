#include "hail/cook/assimp_scene.hpp"

#include "hail/cook/gltf_extensions.hpp"
#include "hail/cook/model_materials.hpp"
#include "hail/core/files.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <cmath>

namespace hail {
namespace {

constexpr float max_reach_m = 100'000;

/// Assimp loads an OBJ whose materials are missing without a word; this notices.
class WatchedFiles final : public Assimp::DefaultIOSystem {
public:
    WatchedFiles(ModelSources& sources, std::string& missing_materials)
        : sources_{sources}, missing_materials_{missing_materials} {}

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        Assimp::IOStream* const stream = sources_.read(name) ? DefaultIOSystem::Open(name, mode) : nullptr;
        if (std::string_view{name}.ends_with(".mtl")) {
            if (stream != nullptr) {
                missing_materials_.clear();  // It tries several spellings of each name.
            } else if (missing_materials_.empty()) {
                missing_materials_ = name;
            }
        }
        return stream;
    }

private:
    ModelSources& sources_;
    std::string& missing_materials_;
};

/// Rounds into a range. What is not a number becomes the lowest.
template <class Integer>
Integer quantise(float value, float lowest, float highest) {
    return static_cast<Integer>(std::lround(value > lowest ? std::min(value, highest) : lowest));
}

std::uint8_t to_srgb(float linear) {
    const float encoded = linear <= 0.0031308F ? 12.92F * linear : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
    return quantise<std::uint8_t>(255 * encoded, 0, 255);
}

ModelVertex shaded_vertex(const aiMesh& mesh, unsigned index, const Material& material) {
    ModelVertex vertex{.texture = material.texture,
                       .emission = quantise<std::uint16_t>(256 * material.emission, 0, 65535)};
    const aiColor4D tint = mesh.HasVertexColors(0) ? mesh.mColors[0][index] : aiColor4D{1, 1, 1, 1};
    const aiColor4D colour = material.colour * tint;
    vertex.colour = {to_srgb(colour.r), to_srgb(colour.g), to_srgb(colour.b),
                     quantise<std::uint8_t>(255 * colour.a, 0, 255)};
    if (mesh.HasTextureCoords(material.uv_channel)) {
        const aiVector3D uv = mesh.mTextureCoords[material.uv_channel][index];
        vertex.uv = {uv.x, 1 - uv.y};  // Assimp's v grows upwards.
    }
    return vertex;
}

void add_mesh(const aiMesh& mesh, const aiMatrix4x4& transform, const Material& material, ModelPack& pack) {
    const aiMatrix3x3 normal_transform = aiMatrix3x3{transform}.Inverse().Transpose();
    const auto first = static_cast<std::uint32_t>(pack.vertices.size());
    for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
        ModelVertex& vertex = pack.vertices.emplace_back(shaded_vertex(mesh, index, material));
        const aiVector3D position = transform * mesh.mVertices[index];
        vertex.position_m = {position.x, position.y, position.z};
        aiVector3D normal = mesh.HasNormals() ? normal_transform * mesh.mNormals[index] : aiVector3D{};
        normal = std::isnormal(normal.Length()) ? normal.Normalize() : aiVector3D{0, 1, 0};
        for (unsigned axis = 0; axis < 3; ++axis) {
            vertex.normal[axis] = quantise<std::int8_t>(127 * normal[axis], -127, 127);
        }
    }
    const bool mirrored = transform.Determinant() < 0;  // Which would turn the triangles inside out.
    for (const aiFace& face : std::span{mesh.mFaces, mesh.mNumFaces}) {
        pack.indices.insert(pack.indices.end(), {first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                                                 first + face.mIndices[mirrored ? 1 : 2]});
    }
}

void add_node(const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent, std::span<const Material> materials,
              ModelPack& pack) {
    const aiMatrix4x4 transform = parent * node.mTransformation;
    for (const unsigned number : std::span{node.mMeshes, node.mNumMeshes}) {
        const aiMesh& mesh = *scene.mMeshes[number];
        const bool is_surface = std::ranges::all_of(std::span{mesh.mFaces, mesh.mNumFaces},
                                                    [](const aiFace& face) { return face.mNumIndices == 3; });
        if (is_surface && pack.indices.size() <= 3 * max_model_triangles) {
            add_mesh(mesh, transform, materials[mesh.mMaterialIndex], pack);
        }
    }
    for (const aiNode* child : std::span{node.mChildren, node.mNumChildren}) {
        add_node(scene, *child, transform, materials, pack);
    }
}

/// An FBX file says which axis is up. Assimp 5.2 only passes that on, and later versions turn the root themselves.
aiMatrix4x4 upright(const aiScene& scene) {
    std::int32_t up_axis = 1;
    aiMatrix4x4 turn;
    if (scene.mMetaData != nullptr && scene.mMetaData->Get("UpAxis", up_axis) && up_axis == 2 &&
        scene.mRootNode->mTransformation.b3 == 0) {
        turn = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1};
    }
    return turn;
}

Result<Model> describe(const std::filesystem::path& file, const ModelPack& pack) {
    if (pack.indices.empty()) {
        return fail(file.string(), "holds no triangles");
    }
    if (pack.indices.size() > 3 * max_model_triangles) {
        return fail(file.string(), "has more than {} triangles, which is the limit; simplify it", max_model_triangles);
    }
    const std::array<float, 3> any_m = pack.vertices.front().position_m;
    Model model{file.stem().string(), 0, static_cast<std::uint32_t>(pack.indices.size()), any_m, any_m};
    for (const ModelVertex& vertex : pack.vertices) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const float value_m = vertex.position_m[axis];
            if (std::isnan(value_m) || std::abs(value_m) > max_reach_m) {
                return fail(file.string(), "has a vertex at {}, and the limit is {} m from its origin", value_m,
                            max_reach_m);
            }
            model.min_m[axis] = std::min(model.min_m[axis], value_m);
            model.max_m[axis] = std::max(model.max_m[axis], value_m);
        }
    }
    return model;
}

}  // namespace

Result<ImportedModel> read_with_assimp(const std::filesystem::path& file) {
    ModelSources sources;
    const auto readable = sources.read(file).and_then(
        [&](const ModelSources::Found& found) { return check_gltf_extensions(file.string(), found.bytes); });
    if (!readable) {
        return fail(readable);
    }
    std::string missing_materials;
    Assimp::Importer importer;
    importer.SetIOHandler(new WatchedFiles{sources, missing_materials});  // The importer deletes it.
    const aiScene* scene = importer.ReadFile(file.string(), aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                                aiProcess_SortByPType | aiProcess_GenNormals |
                                                                aiProcess_JoinIdenticalVertices |
                                                                aiProcess_TransformUVCoords | aiProcess_GlobalScale);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return fail(file.string(), "cannot be imported: {}", importer.GetErrorString());
    }

    ImportedModel imported;
    if (!missing_materials.empty()) {
        imported.warnings.push_back({file.string(), fmt::format("the materials in {} are missing", missing_materials)});
    }
    add_node(*scene, *scene->mRootNode, upright(*scene), read_materials(*scene, file, sources, imported),
             imported.pack);
    return describe(file, imported.pack).map([&](const Model& model) {
        imported.pack.models.push_back(model);
        imported.triangles = model.index_count / 3;
        imported.lost_colours = imported.warnings;
        imported.sources = sources.paths();
        imported.sources_stamp = sources.stamp();
        return std::move(imported);
    });
}

}  // namespace hail
