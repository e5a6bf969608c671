hail_add_tests(match
    SOURCES ../support/allocation_counter.cpp autopilot_test.cpp match_test.cpp replay_test.cpp save_test.cpp scenes.cpp
        fast_travel_test.cpp tour_test.cpp
    LIBRARIES hail::cook)
