#include "hail/cook/model_import.hpp"

#include "hail/cook/assimp_scene.hpp"
#include "hail/platform/child_process.hpp"

#include <algorithm>
#include <utility>

namespace hail {
namespace {

constexpr ChildLimits import_limits{.time = std::chrono::seconds{30}, .memory_bytes = std::size_t{2} << 30U};

/// Paths are stored as the strings in `sources`.
void imported_model_fields(auto& archive, auto& model, auto& sources) {
    const auto error_fields = [&](auto& error) { archive(error.subject, error.cause); };
    model_pack_fields(archive, model.pack);
    archive(model.triangles, model.sources_stamp);
    archive.each(model.textures, [&](auto& texture) { archive(texture.name, texture.pixels, texture.mean_rgba); });
    archive.each(model.warnings, error_fields);
    archive.each(model.lost_colours, error_fields);
    archive.each(sources, [&](auto& source) { archive(source); });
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

Result<ImportedModel> import_model(const std::filesystem::path& file) {
    return run_in_child(
               file.string(), import_limits,
               [&] { return read_with_assimp(file).map([](const ImportedModel& model) { return to_bytes(model); }); })
        .and_then([&](const Bytes& reply) { return imported_model_from(file.string(), reply); });
}

Bytes to_bytes(const ImportedModel& model) {
    const std::vector<std::string> sources(model.sources.begin(), model.sources.end());
    ByteWriter writer;
    imported_model_fields(writer, model, sources);
    return writer.take();
}

Result<ImportedModel> imported_model_from(const std::string& subject, std::span<const std::byte> bytes) {
    ImportedModel model;
    std::vector<std::string> sources;
    ByteReader reader{bytes};
    imported_model_fields(reader, model, sources);
    if (!reader.finished() || model.pack.models.size() != 1 || sources.empty()) {
        return fail(subject, "does not hold a whole imported model");
    }
    model.sources.assign(sources.begin(), sources.end());
    return model;
}

Result<void> ImportedModels::add(ImportedModel model) {
    append_sharing_textures(pack, std::move(model.pack));
    warnings.insert(warnings.end(), model.warnings.begin(), model.warnings.end());
    lost_colours.insert(lost_colours.end(), model.lost_colours.begin(), model.lost_colours.end());
    if (pack.textures.size() > ModelPack::max_textures) {
        return fail(model.sources.front().string(), "takes the world past its limit of {} textures",
                    ModelPack::max_textures);
    }
    return {};
}

}  // namespace hail
