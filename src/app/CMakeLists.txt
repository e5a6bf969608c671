hail_add_layer(app
    SOURCES
        command_line.cpp cook_command.cpp folder_watch.cpp frame_capture.cpp frontend.cpp output_files.cpp
        play_command.cpp progress_bar.cpp run_stats.cpp session.cpp tick_clock.cpp ui_model_builder.cpp
        world_cache.cpp world_streaming.cpp
        scores_file.cpp settings_file.cpp user_file.cpp
    USES core pool stream platform world cook render game match present ui
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::stb tomlplusplus::tomlplusplus)
target_compile_definitions(hail_app PUBLIC HAIL_DATA_FOLDER="${PROJECT_SOURCE_DIR}"
    PRIVATE HAIL_VERSION="${PROJECT_VERSION}")

add_executable(hailfield main.cpp)
target_link_libraries(hailfield PRIVATE hail::app spdlog::spdlog)
set_target_properties(hailfield PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
hail_compile_options(hailfield)
