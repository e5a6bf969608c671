#pragma once

#include "hail/ui/widgets.hpp"

// Screens that are only read.

namespace hail::ui {

void draw_help(const View& view);
void draw_death_screen(const View& view);

}  // namespace hail::ui
