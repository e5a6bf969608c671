hail_add_tests(game SOURCES game_test.cpp storm_test.cpp)
