#pragma once

#include <cstdint>
#include <filesystem>

namespace hail {

/// Notices when a file in a folder is saved, added or removed, however the editor goes about it.
class FolderWatch {
public:
    explicit FolderWatch(std::filesystem::path folder);

    /// True once for each change, after the folder has been still for one look, so that a half-written file is not
    /// read. It looks four times a second, however often it is called.
    [[nodiscard]] bool changed(double now_s);

private:
    [[nodiscard]] std::uint64_t fingerprint() const;

    std::filesystem::path folder_;
    std::uint64_t reported_;
    std::uint64_t last_seen_;
    double next_look_s_ = 0;
};

}  // namespace hail
