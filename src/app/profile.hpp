#pragma once

#include "hail/app/notices.hpp"
#include "hail/app/options.hpp"
#include "hail/ui/best_scores.hpp"
#include "hail/ui/settings.hpp"

namespace hail {

/// The player's settings and best scores, and their files. A run of a set length reads and writes neither.
class Profile {
public:
    /// The notices must outlive it.
    Profile(const PlayOptions& options, Notices& notices);
    Profile(Profile&&) = delete;
    ~Profile() { keep_settings(); }

    /// The stored settings, with the flags laid over them.
    [[nodiscard]] Settings& settings() { return settings_; }
    /// Writes the settings if they have changed. What only a flag chose is not kept.
    void keep_settings();

    [[nodiscard]] std::span<const ScoreTable> best_scores() const { return best_scores_; }
    /// Returns whether it is a new best.
    bool add_score(const Contest& contest, const ScoreEntry& entry);

private:
    void mention_copy(const std::optional<std::filesystem::path>& copy);

    Notices* notices_;
    std::filesystem::path settings_file_;  // Empty if there is none to use, as may be the next.
    std::filesystem::path scores_file_;
    Settings stored_;
    Settings at_start_;
    Settings settings_;
    std::vector<ScoreTable> best_scores_;
};

}  // namespace hail
