#pragma once

#include "hail/match/match.hpp"
#include "hail/match/setup.hpp"

#include <filesystem>
#include <string>

namespace hail::test {

/// Saves and replays that must always open.
[[nodiscard]] std::filesystem::path fixture(const char* name, int version = 1);

/// From the start, an outpost, then a warden, and then a copse before a second outpost.
[[nodiscard]] WorldIndex battlefield();

/// On the battlefield, by the small rules.
[[nodiscard]] Match start_match(const MatchOptions& options = {});

void fly(Match& match, int ticks);

[[nodiscard]] bool happened(const Match& match, EventKind kind);

/// A boss is awake, bullets are running scripts, and an item is in use.
[[nodiscard]] bool is_mid_boss(const Match& match);

template <class T>
[[nodiscard]] std::string message_of(const Result<T>& result) {
    return result ? "no error" : result.error().message();
}

}  // namespace hail::test
