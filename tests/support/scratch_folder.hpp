#pragma once

#include <filesystem>
#include <string_view>

namespace hail::test {

/// An empty folder that is deleted, with all that it holds, at the end of the test.
class ScratchFolder {
public:
    ScratchFolder();
    ScratchFolder(ScratchFolder&&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Writes a file into the folder, with any folders above it, and returns its path.
    [[nodiscard]] std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

/// The root of the source tree, for assets, shaders and fixtures.
[[nodiscard]] std::filesystem::path source_folder();

}  // namespace hail::test
