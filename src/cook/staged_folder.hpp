#pragma once

#include "hail/core/error.hpp"
#include "hail/world/world.hpp"

#include <filesystem>

namespace hail {

/// A hidden folder inside the output, in which a world is cooked. Until commit(), a world that is already in the
/// output is untouched; whatever is left uncommitted is deleted.
class StagedFolder {
public:
    explicit StagedFolder(const std::filesystem::path& output);
    StagedFolder(StagedFolder&&) = delete;
    ~StagedFolder();

    /// Refuses an output in which commit() would replace anything that the cooker did not write.
    [[nodiscard]] Result<void> create();
    [[nodiscard]] const WorldFolder& files() const { return staged_; }
    [[nodiscard]] Result<void> commit() const;

private:
    WorldFolder output_;
    WorldFolder staged_;
    bool made_output_ = false;
};

}  // namespace hail
