#include "hail/ui/toasts.hpp"

#include "hail/core/error.hpp"

#include <algorithm>

namespace hail::ui {
namespace {

constexpr double info_lifetime_ms = 6'000;
constexpr double error_lifetime_ms = 10'000;
/// Writing a capture can stall one frame for longer than the toast that names it would last.
constexpr double longest_counted_frame_ms = 500;

[[nodiscard]] std::size_t start_of_character(std::string_view text, std::size_t offset) {
    while (offset > 0 && (static_cast<unsigned char>(text[offset]) & 0xC0U) == 0x80U) {
        --offset;
    }
    return offset;
}

/// Keeps both ends: a message starts with its file, and a path ends with its name.
[[nodiscard]] std::string shortened(std::string_view text) {
    if (text.size() <= Toasts::longest_bytes) {
        return std::string{text};
    }
    constexpr std::size_t half_bytes = Toasts::longest_bytes / 2 - 4;
    const std::string_view tail = text.substr(text.size() - half_bytes - 3);
    return fmt::format("{}...{}", text.substr(0, start_of_character(text, half_bytes)),
                       tail.substr(start_of_character(tail, 3)));
}

}  // namespace

void Toasts::add(ToastKind kind, std::string_view text) {
    std::string line = Error{.cause = shortened(text)}.message();
    std::erase_if(toasts_, [&](const Toast& toast) { return toast.text == line; });
    if (toasts_.size() == most_shown) {
        toasts_.erase(toasts_.begin());
    }
    toasts_.push_back({kind, std::move(line), kind == ToastKind::error ? error_lifetime_ms : info_lifetime_ms});
}

void Toasts::age(double frame_ms) {
    for (Toast& toast : toasts_) {
        toast.left_ms -= std::min(frame_ms, longest_counted_frame_ms);
    }
    std::erase_if(toasts_, [](const Toast& toast) { return toast.left_ms <= 0; });
}

}  // namespace hail::ui
