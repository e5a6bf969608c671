#include "hail/cook/model_import.hpp"

#include "cooking.hpp"
#include "hail/cook/actor_files.hpp"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <set>

namespace hail::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";

Result<ImportedModel> import(const fs::path& file) { return import_model(file); }

/// Six times the volume of a closed model, and negative if it is inside out. Also counts the triangles that face
/// away from their own normals.
std::pair<float, int> volume_and_flipped(const ModelPack& pack, const Model& model) {
    const auto vec = [](const auto& values) { return glm::vec3{values[0], values[1], values[2]}; };
    std::pair<float, int> sums;
    for (std::uint32_t i = model.first_index; i < model.first_index + model.index_count; i += 3) {
        const auto corner = [&](std::uint32_t n) { return vec(pack.vertices[pack.indices[i + n]].position_m); };
        const glm::vec3 facing = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        sums.first += glm::dot(corner(0), facing);
        sums.second += glm::dot(facing, vec(pack.vertices[pack.indices[i]].normal)) < 0 ? 1 : 0;
    }
    return sums;
}

TEST(ActorModels, HaveTheirTrueSizeAndALightAndFaceOutwards) {
    const ModelPack pack = cook_actor_models(assets()).value();
    for (const auto& [name, width_m] : std::initializer_list<std::pair<const char*, float>>{{"craft", 5},
                                                                                            {"turret", 9},
                                                                                            {"turret_head", 3.3F},
                                                                                            {"drone", 7},
                                                                                            {"lancer", 4.2F},
                                                                                            {"mortar", 10},
                                                                                            {"weaver", 9},
                                                                                            {"sentinel", 13.4F},
                                                                                            {"pickup", 3},
                                                                                            {"warden", 65},
                                                                                            {"widow", 69},
                                                                                            {"scarab", 78},
                                                                                            {"colossus", 65},
                                                                                            {"tempest", 79.5F}}) {
        const Model& model = pack.models.at(pack.find(name).value());
        EXPECT_NEAR(model.max_m[0] - model.min_m[0], width_m, 0.3) << name;
        EXPECT_THAT(volume_and_flipped(pack, model), testing::Pair(testing::Gt(0), 0)) << name;
        EXPECT_TRUE(std::ranges::any_of(std::span{pack.indices}.subspan(model.first_index, model.index_count),
                                        [&](std::uint32_t index) { return pack.vertices[index].emission > 512; }));
    }
    for (const char* name : {"shard", "beacon", "mortar_head", "colossus_head"}) {
        EXPECT_TRUE(pack.find(name)) << name;
    }
}

TEST(ActorModels, AnOverlayAddsAndReplacesByName) {
    const ScratchFolder folder;
    std::ignore = folder.write("stock/models/actors/drone.obj", triangle);
    std::ignore = folder.write("stock/models/actors/turret.obj", triangle);
    for (const char* name : {"drone.OBJ", "gu\u00EApe.obj", "._drone.obj", "notes.txt", "old/turret.obj"}) {
        std::ignore = folder.write(fmt::format("mine/models/actors/{}", name), "v 0 0 0\nv 7 0 0\nv 0 1 0\nf 1 2 3\n");
    }
    const ModelPack pack = cook_actor_models(folder / "stock", folder / "mine").value();
    const auto width_m = [&](const char* name) { return pack.models.at(pack.find(name).value()).max_m[0]; };
    EXPECT_EQ(pack.models.size(), 3);
    EXPECT_EQ(width_m("drone"), 7);
    EXPECT_EQ(width_m("gu\u00EApe"), 7);
    EXPECT_EQ(width_m("turret"), 1);
    EXPECT_EQ(cook_actor_models(folder / "stock", folder.path()).value().models.size(), 2);
}

TEST(ActorModels, BadFoldersAreRefused) {
    const ScratchFolder folder;
    const auto message = [&] { return message_of(cook_actor_models(assets(), folder.path())); };
    EXPECT_THAT(message_of(cook_actor_models(folder.path())), HasSubstr("actors: cannot be read"));
    std::ignore = folder.write("models/actors/wasp.glb", "not a model");
    EXPECT_THAT(message(), HasSubstr("wasp.glb: "));
    std::ignore = folder.write("models/actors/wasp.obj", triangle);
    EXPECT_THAT(message(), HasSubstr("wasp.obj: has the same name as wasp.glb"));
    for (std::size_t i = 0; i < max_actor_files; ++i) {
        std::ignore = folder.write(fmt::format("models/actors/{}.txt", i), "");
    }
    EXPECT_THAT(message(), HasSubstr("which is the limit"));
}

TEST(ActorModels, TheStampFollowsEveryFileAndItsName) {
    const ScratchFolder folder;
    std::set<std::uint64_t> stamps{actor_models_stamp(assets()).value()};
    const auto stamp_is_new = [&] { return stamps.insert(actor_models_stamp(assets(), folder.path()).value()).second; };
    EXPECT_FALSE(stamp_is_new());
    const fs::path model = folder.write("models/actors/wasp.obj", triangle);
    EXPECT_TRUE(stamp_is_new());
    fs::rename(model, folder / "models/actors/wisp.obj");
    EXPECT_TRUE(stamp_is_new());
    for (const char* pixels : {"old", "new"}) {
        std::ignore = folder.write("models/actors/maps/skin.png", pixels);
        EXPECT_TRUE(stamp_is_new());
    }
}

TEST(ModelImport, BakesLinearColourAndEmissionIntoVertices) {
    const ScratchFolder folder;
    std::ignore = folder.write("a.mtl", "newmtl m\nKd 1 0.2159 0\nKe 3 0.6477 0\n");
    const auto models = import(folder.write("a.obj", fmt::format("mtllib a.mtl\nusemtl m\n{}", triangle))).value();
    EXPECT_THAT(models.pack.vertices.at(0).colour, ElementsAre(255, 128, 0, 255));
    EXPECT_EQ(models.pack.vertices.at(0).emission, 3 * 256);
    EXPECT_THAT(models.pack.vertices.at(0).normal, ElementsAre(0, 0, 127, 0));
    EXPECT_TRUE(models.warnings.empty());
}

TEST(ModelImport, FindsATextureHoweverItsPathIsSpelt) {
    const ScratchFolder folder;
    fs::create_directory(folder / "maps");
    fs::copy(fixture("ramp_8_bit.png"), folder / "maps/a b.png");
    fs::copy(fixture("ramp_16_bit.png"), folder / "c.png");
    for (const char* name : {"maps/a b.png", "maps\\a b.png", "maps/a%20b.png", R"(C:\Art\c.png)"}) {
        std::ignore = folder.write("a.mtl", fmt::format("newmtl m\nmap_Kd {}\n", name));
        const auto models = import(folder.write("a.obj", fmt::format("mtllib a.mtl\nusemtl m\n{}", triangle))).value();
        EXPECT_EQ(models.pack.textures.size(), 1) << name;
        EXPECT_EQ(models.pack.vertices.at(0).texture, 0);
        EXPECT_THAT(models.pack.vertices.at(0).uv, ElementsAre(0, 1));  // OBJ's v = 0 is the bottom row.
    }
}

TEST(ModelImport, WhatIsMissingIsAWarningThatNamesIt) {
    const ScratchFolder folder;
    const fs::path file = folder.write("a.obj", fmt::format("mtllib paint.mtl\nusemtl m\n{}", triangle));
    EXPECT_THAT(import(file).value().warnings.at(0).message(), HasSubstr("paint.mtl"));
    std::ignore = folder.write("paint.mtl", "newmtl m\nmap_Kd gone.png\n");
    EXPECT_THAT(import(file).value().warnings.at(0).message(), HasSubstr("a.obj: the texture gone.png is missing"));
}

TEST(ModelImport, ItsStampFollowsEveryFileThatItReadOrLookedFor) {
    const ScratchFolder folder;
    const fs::path file = folder.write("a.obj", fmt::format("mtllib paint.mtl\nusemtl m\n{}", triangle));
    const auto is_stale_after = [&](const char* name, const char* contents) {
        const ImportedModel model = import_model(file).value();
        std::ignore = folder.write(name, contents);
        return stamp_model_sources(model.sources) != model.sources_stamp;
    };
    EXPECT_FALSE(is_stale_after("notes.txt", ""));
    EXPECT_TRUE(is_stale_after("paint.mtl", "newmtl m\n"));
    EXPECT_TRUE(is_stale_after("paint.mtl", "newmtl m\nmap_Kd skin.png\n"));
    EXPECT_TRUE(is_stale_after("Textures/SKIN.png", "old"));
    EXPECT_TRUE(is_stale_after("Textures/SKIN.png", "new"));
    EXPECT_FALSE(is_stale_after("Textures/SKIN.png", "new"));
}

TEST(ModelImport, ABrokenFileIsAnErrorThatNamesIt) {
    const ScratchFolder folder;
    const std::vector<std::array<std::string, 3>> cases{
        {"empty.glb", "", ""},
        {"words.fbx", "these are not the bytes of a model", "cannot be imported"},
        {"lines.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "holds no triangles"},
        {"huge.obj", "v 0 0 0\nv 1e9 0 0\nv 0 1 0\nf 1 2 3\n", "the limit is"},
        {"new.gltf", R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_new"]})", "extension EXT_new"},
        // Assimp 5.2 aborts on this one.
        {"cut.ply",
         "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
         "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0",
         ""},
    };
    for (const auto& [name, contents, cause] : cases) {
        EXPECT_THAT(message_of(import(folder.write(name, contents))), AllOf(HasSubstr(name + ": "), HasSubstr(cause)));
    }
}

class RealModels : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(outside_data())) {
            GTEST_SKIP() << outside_data() << " is absent";
        }
    }

    static void expect_model(const std::string& name, std::uint32_t triangles, std::array<float, 3> min_m,
                             std::array<float, 3> max_m) {
        SCOPED_TRACE(name);
        const auto models = import(outside_data() / name);
        ASSERT_TRUE(models) << message_of(models);
        const Model& model = models->pack.models.at(0);
        EXPECT_EQ(model.index_count / 3, triangles);
        EXPECT_THAT(model.min_m, Pointwise(FloatNear(0.002F), min_m));
        EXPECT_THAT(model.max_m, Pointwise(FloatNear(0.002F), max_m));
        EXPECT_EQ(volume_and_flipped(models->pack, model).second, 0);
        EXPECT_FALSE(models->pack.textures.empty());
        EXPECT_TRUE(models->warnings.empty());
    }
};

TEST_F(RealModels, HaveOneSizeAndPoseInEveryFormat) {
    for (const char* name :
         {"gltf/tree_single_A.gltf", "obj/tree_single_A.obj", "fbx/tree_single_A.fbx", "fbx-unity/tree_single_A.fbx"}) {
        expect_model(fmt::format("props/kaykit-medieval/{}", name), 50, {-0.288F, -0.103F, -0.302F},
                     {0.286F, 1.094F, 0.245F});
    }
    for (const char* name : {"gltf/windturbine_tall.gltf", "fbx/windturbine_tall.fbx"}) {
        expect_model(fmt::format("props/kaykit-space-base/{}", name), 632, {-0.833F, 0, -0.555F}, {0.833F, 3, 0.445F});
    }
}

TEST_F(RealModels, MirroredNodesAndEmbeddedOrEncodedTexturesComeThrough) {
    expect_model("gltf/NegativeScaleTest/NegativeScaleTest.glb", 7724, {-5.162F, -4.454F, -0.5F},
                 {5.162F, 4.454F, 0.5F});
    expect_model("gltf/Box With Spaces/Box With Spaces.gltf", 12, {-1, -1, -1}, {1, 1, 1});
    expect_model("gltf/UnicodeNonPowerOfTwo/panneau_é❤.gltf", 118, {-0.45F, 0, -0.225F}, {0.45F, 0.371F, 0.225F});
}

TEST_F(RealModels, WhatAssimpWouldMisreadIsRefusedByName) {
    for (const auto& [name, extension] :
         {std::pair{"LanderQuantized/lander_quantized.glb", "KHR_mesh_quantization"},
          std::pair{"SimpleInstancing/SimpleInstancing.glb", "EXT_mesh_gpu_instancing"}}) {
        EXPECT_THAT(message_of(import(outside_data() / "gltf" / name)), HasSubstr(extension));
    }
}

}  // namespace
}  // namespace hail::test
