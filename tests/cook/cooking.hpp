#pragma once

#include "hail/cook/cook.hpp"
#include "support/scratch_folder.hpp"

#include <filesystem>
#include <string>

namespace hail::test {

inline std::filesystem::path assets() { return source_folder() / "assets"; }
inline std::filesystem::path fixture(const char* name) { return source_folder() / "tests/cook/fixtures" / name; }

/// Real models and a real height map, which are not part of the repository.
inline std::filesystem::path outside_data() { return source_folder() / "../shared/data"; }

template <class T>
std::string message_of(const Result<T>& result) {
    return result ? "no error" : result.error().message();
}

}  // namespace hail::test
