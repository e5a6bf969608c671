#include "hail/ui/figures.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hail::ui {

std::string grouped(std::uint64_t count) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, 1, ',');
    }
    return text;
}

std::string abbreviated(std::uint64_t count) {
    if (count < 1000) {
        return std::to_string(count);
    }
    const double thousands = static_cast<double>(count) / 1000;
    return thousands < 999.5 ? fmt::format("{:.3g}k", thousands) : fmt::format("{:.3g}M", thousands / 1000);
}

std::string three_figures(double value) {
    if (value < 9.995) {
        return fmt::format("{:.{}f}", value, value < 0.0995 ? 3 : 2);
    }
    return fmt::format("{:.{}f}", value, value < 99.95 ? 1 : 0);
}

std::string distance_text(float distance_m) {
    return distance_m < 999.5F ? fmt::format("{:.0f} m", distance_m) : fmt::format("{:.1f} km", distance_m / 1000);
}

std::string ratio_text(double before_ms, double after_ms) {
    // Half a second of frames is not a benchmark: less than a tenth either way is noise.
    const auto [least_ms, most_ms] = std::minmax(before_ms, after_ms);
    if (least_ms <= 0 || most_ms < least_ms * 1.1) {
        return "about the same";
    }
    return fmt::format("{:.1f}× {}", most_ms / least_ms, after_ms > before_ms ? "slower" : "faster");
}

}  // namespace hail::ui
