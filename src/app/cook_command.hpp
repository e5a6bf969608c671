#pragma once

#include "hail/app/options.hpp"
#include "hail/core/error.hpp"
#include "hail/platform/process.hpp"

namespace hail {

/// Cooks a world with a progress bar, and logs its warnings and what was made.
[[nodiscard]] Result<void> run_cook_command(const CookCommand& command, const QuitSignal& quit);

}  // namespace hail
