#include "hail/cook/gltf_extensions.hpp"

#include "hail/core/bytes.hpp"

#include <nlohmann/json.hpp>

namespace hail {
namespace {

/// A GLB file has a header of five words, of which the fourth is the length of the JSON that follows.
std::string_view json_of(std::span<const std::byte> file) {
    std::array<std::uint32_t, 5> header{};
    ByteReader reader{file};
    reader(header);
    const std::string_view text{reinterpret_cast<const char*>(file.data()), file.size()};
    return reader.ok() && text.starts_with("glTF") ? text.substr(sizeof(header), header[3]) : text;
}

bool is_supported(std::string_view name) {
    return name == "KHR_draco_mesh_compression" || name == "KHR_texture_transform" || name == "KHR_lights_punctual" ||
           name.starts_with("KHR_materials_");
}

}  // namespace

Result<void> check_gltf_extensions(const std::string& subject, std::span<const std::byte> file) {
    const auto root = nlohmann::json::parse(json_of(file), nullptr, /*allow_exceptions=*/false);
    for (const bool required : {true, false}) {
        const auto list = root.find(required ? "extensionsRequired" : "extensionsUsed");
        if (list == root.end()) {
            continue;
        }
        for (const nlohmann::json& item : *list) {
            const auto* name = item.get_ptr<const std::string*>();
            // Files call instancing optional, but without it all but one of the copies vanish.
            if (name != nullptr && (required ? !is_supported(*name) : *name == "EXT_mesh_gpu_instancing")) {
                return fail(subject, "needs the glTF extension {}, which is not supported; export it without", *name);
            }
        }
    }
    return {};
}

}  // namespace hail
