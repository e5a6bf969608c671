#include "hail/app/save_slot.hpp"

#include "hail/core/files.hpp"
#include "hail/match/setup.hpp"
#include "hail/platform/folders.hpp"

#include <future>

namespace hail {
namespace {

std::string summary_of(const Save& save) {
    return fmt::format("{}, {} of {} beacons",
                       difficulty_names.at(static_cast<std::size_t>(save.setup->run.difficulty)),
                       save.progress.beacons_beaten, save.progress.beacons);
}

}  // namespace

SaveSlot::SaveSlot(const std::string& name, Notices& notices)
    : notices_{&notices}, file_{user_folder(UserFolder::data).map([&](const std::filesystem::path& data) {
          return data / "saves" / (name + ".save");
      })} {
    if (std::error_code ignored; file_ && std::filesystem::exists(*file_, ignored)) {
        summary_ = read_save(*file_).map(summary_of).value_or("damaged");  // Loading it gives the cause.
    }
}

void SaveSlot::save(const Match& match) {
    if (!notices_->check(file_)) {
        return;
    }
    Save save = take_save(match);
    summary_ = summary_of(save);
    writer_.submit([this, save = std::move(save)] {
        if (notices_->check(make_folder(file_->parent_path()).and_then([&] { return write_save(*file_, save); }))) {
            notices_->announce("Saved to " + file_->string());
        }
    });
}

Result<Save> SaveSlot::read() {
    const auto job = std::make_shared<std::packaged_task<Result<Save>()>>([this] { return file_.and_then(read_save); });
    auto save = job->get_future();
    writer_.submit([job] { (*job)(); });
    return save.get();
}

}  // namespace hail
