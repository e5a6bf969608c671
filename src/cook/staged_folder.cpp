#include "hail/cook/staged_folder.hpp"

#include "hail/core/files.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <random>
#include <vector>

namespace hail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view staging_prefix = ".hailfield-cooking-";

/// The index is last: without it a folder does not open, so no reader sees parts of two worlds.
std::array<fs::path, 4> parts_of(const WorldFolder& world) {
    return {world.tiles(), world.hover_field(), world.models(), world.index()};
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    return entries;
}

bool is_staging(const fs::path& entry) { return entry.filename().string().starts_with(staging_prefix); }

bool is_cooked_file(const fs::path& file) {
    std::array<char, 4> magic{};
    std::error_code error;
    return fs::is_regular_file(file, error) && std::ifstream{file, std::ios::binary}.read(magic.data(), magic.size()) &&
           std::string_view{magic.data(), magic.size()} == "HAIL";
}

Result<void> check_replaceable(const WorldFolder& output) {
    // One sound file is proof enough, so that a damaged world can be cooked again.
    const auto parts = parts_of(output);
    if (std::ranges::none_of(parts, is_cooked_file) && !std::ranges::all_of(entries_of(output.root), is_staging)) {
        return fail(output.root.string(), "holds files that are not a cooked world; choose a new or empty folder");
    }
    std::vector<fs::path> doomed = entries_of(output.tiles());
    doomed.insert(doomed.end(), parts.begin(), parts.end());
    for (const fs::path& entry : doomed) {
        std::error_code error;
        const bool is_named_well = entry.extension() == ".tile" || std::ranges::find(parts, entry) != parts.end();
        if (fs::exists(entry, error) &&
            (!is_named_well || fs::is_directory(entry, error) != (entry == output.tiles()))) {
            return fail(entry.string(), "is not part of a cooked world, and cooking would delete it; move it first");
        }
    }
    return {};
}

/// Deletes what killed cooks left. One that has written lately may still be running.
void sweep_abandoned(const fs::path& output) {
    for (const fs::path& entry : entries_of(output)) {
        std::error_code error;
        const auto written = fs::last_write_time(WorldFolder{entry}.tiles(), error);
        if (is_staging(entry) && !error && written < fs::file_time_type::clock::now() - std::chrono::minutes{30}) {
            fs::remove_all(entry, error);
        }
    }
}

}  // namespace

StagedFolder::StagedFolder(const fs::path& output)
    : output_{output}, staged_{output / fmt::format("{}{:08x}", staging_prefix, std::random_device{}())} {}

StagedFolder::~StagedFolder() {
    std::error_code ignored;
    fs::remove_all(staged_.root, ignored);
    if (made_output_) {
        fs::remove(output_.root, ignored);  // Only if it is still empty.
    }
}

Result<void> StagedFolder::create() {
    if (output_.root.empty()) {
        return fail("the output folder", "has an empty name");
    }
    std::error_code error;
    made_output_ = fs::symlink_status(output_.root, error).type() == fs::file_type::not_found;
    return make_folder(output_.root).and_then([&] { return check_replaceable(output_); }).and_then([&] {
        sweep_abandoned(output_.root);
        return make_folder(staged_.tiles());
    });
}

Result<void> StagedFolder::commit() const {
    if (const auto replaceable = check_replaceable(output_); !replaceable) {
        return replaceable;
    }
    // The old parts move into the staging folder, and go with it.
    std::vector<std::pair<fs::path, fs::path>> moves;
    for (const fs::path& part : parts_of(output_)) {
        if (std::error_code error; fs::exists(fs::symlink_status(part, error))) {
            moves.emplace(moves.begin(), part, staged_.root / ("old." + part.filename().string()));
        }
    }
    for (const fs::path& part : parts_of(staged_)) {
        moves.emplace_back(part, output_.root / part.filename());
    }
    for (std::size_t done = 0; done < moves.size(); ++done) {
        std::error_code error;
        fs::rename(moves[done].first, moves[done].second, error);
        if (error) {
            for (std::error_code ignored; done > 0; --done) {
                fs::rename(moves[done - 1].second, moves[done - 1].first, ignored);
            }
            return fail(output_.root.string(), "the new world cannot be moved into place: {}", error.message());
        }
    }
    return {};
}

}  // namespace hail
