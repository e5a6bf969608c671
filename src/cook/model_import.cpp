#include "hail/cook/model_import.hpp"

#include "hail/cook/assimp_scene.hpp"
#include "hail/platform/child_process.hpp"

#include <algorithm>

namespace hail {
namespace {

constexpr ChildLimits import_limits{.time = std::chrono::seconds{30}};

void fields(auto& archive, auto& imported) {
    model_pack_fields(archive, imported.pack);
    archive.each(imported.warnings, [&](auto& warning) { archive(warning.subject, warning.cause); });
}

/// Like ModelPack::append(), but the models of one kit share its texture.
void append_sharing_textures(ModelPack& pack, ModelPack added) {
    const std::vector<Bytes> textures = std::exchange(added.textures, {});
    std::vector<std::uint16_t> numbers;
    for (const Bytes& texture : textures) {
        numbers.push_back(
            static_cast<std::uint16_t>(std::ranges::find(pack.textures, texture) - pack.textures.begin()));
        if (numbers.back() == pack.textures.size()) {
            pack.textures.push_back(texture);
        }
    }
    pack.append(added);
    std::ranges::transform(added.vertices, pack.vertices.end() - std::ssize(added.vertices), [&](ModelVertex vertex) {
        vertex.texture = vertex.texture < numbers.size() ? numbers[vertex.texture] : no_texture;
        return vertex;
    });
}

}  // namespace

Result<void> ImportedModels::add(const std::filesystem::path& file) {
    const auto reply = run_in_child(file.string(), import_limits, [&] {
        return read_with_assimp(file).map([](const ImportedModels& imported) {
            ByteWriter writer;
            fields(writer, imported);
            return writer.take();
        });
    });
    if (!reply) {
        return fail(reply);
    }
    ImportedModels imported;
    ByteReader reader{*reply};
    fields(reader, imported);
    if (!reader.finished()) {
        return fail(file.string(), "cannot be imported: the importer's reply is damaged");
    }
    append_sharing_textures(pack, std::move(imported.pack));
    warnings.insert(warnings.end(), imported.warnings.begin(), imported.warnings.end());
    if (pack.textures.size() > ModelPack::max_textures) {
        return fail(file.string(), "takes the world past its limit of {} textures", ModelPack::max_textures);
    }
    return {};
}

}  // namespace hail
