#pragma once

#include "hail/app/notices.hpp"
#include "hail/core/executor.hpp"
#include "hail/match/save.hpp"

#include <optional>

namespace hail {

/// The one save of a world. It is written on a thread of its own, so that saving costs a frame only a copy.
class SaveSlot {
public:
    /// `name` tells this slot from the others. The notices must outlive it.
    SaveSlot(const std::string& name, Notices& notices);

    void save(const Match& match);
    /// Waits for any write to finish, and reads the file.
    [[nodiscard]] Result<Save> read();

    /// A few words on the save, such as "normal, 2 of 5 beacons". Empty if there is none.
    [[nodiscard]] const std::optional<std::string>& summary() const { return summary_; }

private:
    Notices* notices_;
    Result<std::filesystem::path> file_;
    std::optional<std::string> summary_;
    WorkerThreads writer_{1};  // Last, so that a write finishes before the rest goes.
};

}  // namespace hail
