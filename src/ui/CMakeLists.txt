hail_add_layer(ui
    SOURCES canvas.cpp figures.cpp fonts.cpp frame_history.cpp hud.cpp menus.cpp mode_comparison.cpp notices.cpp
        overlay_bullets.cpp overlay_world.cpp screens.cpp toasts.cpp ui.cpp widgets.cpp
    USES core platform
    PRIVATE PkgConfig::imgui)

set_property(SOURCE fonts.cpp PROPERTY COMPILE_DEFINITIONS
    HAIL_FONT_TEXT="${HAIL_INTER_Medium}" HAIL_FONT_STRONG="${HAIL_INTER_Bold}"
    HAIL_FONT_DISPLAY="${HAIL_INTER_ExtraBoldItalic}")
