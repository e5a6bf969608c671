#include "hail/app/world_library.hpp"

#include "hail/core/files.hpp"
#include "hail/platform/folders.hpp"
#include "hail/world/world.hpp"

#include <algorithm>
#include <cctype>

namespace hail {
namespace {

namespace fs = std::filesystem;

std::string folded(std::string_view name) {
    std::string lower{name};
    std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    return lower;
}

std::string folded_name_of(const fs::path& folder) { return folded(folder.filename().string()); }

Result<fs::path> library_root() {
    return user_folder(UserFolder::data).map([](const fs::path& data) { return data / "worlds"; });
}

}  // namespace

std::optional<std::string> built_in_name(std::string_view name) {
    const std::string lower = folded(name);
    return std::ranges::count(built_in_worlds, lower) != 0 ? std::optional{lower} : std::nullopt;
}

Result<fs::path> library_folder_for(const fs::path& source) {
    // The name must not be a built-in world's, a hidden file's or a flag's.
    const std::string name = source.stem().string();
    const bool is_usable = !name.empty() && !name.starts_with('.') && !name.starts_with('-') && !built_in_name(name);
    return library_root().map([&](const fs::path& root) { return root / (is_usable ? name : "my-" + name); });
}

std::vector<fs::path> library_folders() {
    std::vector<fs::path> folders = library_root().map(entries_of).value_or(std::vector<fs::path>{});
    std::erase_if(folders, [](const fs::path& entry) {
        std::error_code ignored;
        return entry.filename().string().starts_with('.') || !fs::is_directory(entry, ignored);
    });
    std::ranges::stable_sort(folders, {}, folded_name_of);
    return folders;
}

fs::path find_world_folder(const std::string& name_or_folder) {
    if (WorldFolder{name_or_folder}.require_world()) {
        return name_or_folder;
    }
    const std::vector<fs::path> folders = library_folders();
    auto found = std::ranges::find(folders, name_or_folder, [](const fs::path& f) { return f.filename().string(); });
    if (found == folders.end()) {
        found = std::ranges::find(folders, folded(name_or_folder), folded_name_of);
    }
    return found != folders.end() ? *found : fs::path{name_or_folder};
}

}  // namespace hail
