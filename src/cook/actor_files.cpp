#include "hail/cook/actor_files.hpp"

#include "hail/cook/file_endings.hpp"

#include <algorithm>
#include <map>

namespace hail {
namespace {

namespace fs = std::filesystem;

/// Leaves out hidden files, which editors and archivers drop beside the real ones.
Result<std::vector<fs::path>> files_under(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{folder, error}, end; !error && entry != end; entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (std::error_code ignored; !entry->is_directory(ignored)) {
            files.push_back(entry->path());
        }
        if (files.size() > max_actor_files) {
            return fail(folder.string(), "holds more than {} files, which is the limit", max_actor_files);
        }
    }
    if (error) {
        return fail(folder.string(), "cannot be read: {}", error.message());
    }
    std::ranges::sort(files);
    return files;
}

}  // namespace

Result<ActorFiles> find_actor_files(const fs::path& assets, const fs::path& overlay) {
    const fs::path place = "models/actors";
    std::vector<fs::path> folders{assets / place};
    if (std::error_code error; !overlay.empty() && (fs::exists(overlay / place, error) || error)) {
        folders.push_back(overlay / place);
    }
    ActorFiles found;
    std::map<fs::path, fs::path> by_name;
    for (const fs::path& folder : folders) {
        const auto files = files_under(folder);
        if (!files) {
            return fail(files);
        }
        found.all.insert(found.all.end(), files->begin(), files->end());
        std::map<fs::path, fs::path> own;
        for (const fs::path& file : *files) {
            if (file.parent_path() != folder || !has_ending(file, {".obj", ".gltf", ".glb", ".fbx"})) {
                continue;
            }
            if (const auto [first, is_new] = own.emplace(file.stem(), file); !is_new) {
                return fail(file.string(), "has the same name as {}; keep one", first->second.filename().string());
            }
            by_name[file.stem()] = file;
        }
    }
    for (const auto& [name, file] : by_name) {
        found.models.push_back(file);
    }
    return found;
}

}  // namespace hail
