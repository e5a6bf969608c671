#pragma once

#include <cstdint>
#include <string>

// Numbers as the interface writes them.

namespace hail::ui {

/// "1,234,567".
[[nodiscard]] std::string grouped(std::uint64_t count);
/// "950", "10k", "250k", "1.5M".
[[nodiscard]] std::string abbreviated(std::uint64_t count);
/// About three figures and no unit: "0.004", "1.25", "16.7", "250".
[[nodiscard]] std::string three_figures(double value);
/// "640 m", "1.3 km".
[[nodiscard]] std::string distance_text(float distance_m);
/// "8.2× slower", "3.0× faster" or "about the same".
[[nodiscard]] std::string ratio_text(double before_ms, double after_ms);

}  // namespace hail::ui
