# These run the real program. The system's Python is the one that has RenderDoc's module.
find_program(HAIL_E2E_PYTHON python3 HINTS /usr/bin REQUIRED)

# hail_add_e2e(MODULE.CLASS [LABEL...]). Those labelled "sanitize" also run against the AddressSanitizer build.
function(hail_add_e2e name)
    add_test(NAME e2e.${name} COMMAND "${HAIL_E2E_PYTHON}" -B -m unittest --verbose ${name}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(e2e.${name} PROPERTIES
        LABELS "e2e;${ARGN}" TIMEOUT 900 SKIP_REGULAR_EXPRESSION "Ran 0 tests"
        ENVIRONMENT "HAILFIELD=$<TARGET_FILE:hailfield>;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()

hail_add_e2e(test_runs.Determinism)
hail_add_e2e(test_runs.Streaming sanitize)
hail_add_e2e(test_streaming.Promises sanitize)
hail_add_e2e(test_streaming.Memory)
hail_add_e2e(test_streaming.Travel)
hail_add_e2e(test_runs.Drawing)
hail_add_e2e(test_runs.LargestWorld sanitize)
hail_add_e2e(test_errors.BadInput sanitize)
hail_add_e2e(test_doctor.Doctor)
hail_add_e2e(test_models.Report sanitize)
hail_add_e2e(test_window.Keys sanitize)
hail_add_e2e(test_window.Desktop)
hail_add_e2e(test_game.Stored sanitize)
hail_add_e2e(test_game.Patterns sanitize)
hail_add_e2e(test_coop.Rooms sanitize)
hail_add_e2e(test_coop.Windows)
hail_add_e2e(test_game.Mods)
hail_add_e2e(test_game.Screens)
hail_add_e2e(test_bench.Bench)
hail_add_e2e(test_worlds.OwnWorlds)
hail_add_e2e(test_worlds.Mishaps sanitize)
hail_add_e2e(test_net.Party)
hail_add_e2e(test_net.Builds)
hail_add_e2e(test_net.Trouble sanitize)
hail_add_e2e(test_net.Door sanitize)
hail_add_e2e(test_net.Lobby sanitize)
hail_add_e2e(test_renderdoc.Captures)
