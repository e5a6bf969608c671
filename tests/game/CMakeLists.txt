hail_add_tests(game SOURCES content_test.cpp fight_test.cpp game_test.cpp party_test.cpp script_glide_test.cpp
    snapshot_test.cpp storm_test.cpp tables_test.cpp)
