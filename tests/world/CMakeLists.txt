hail_add_tests(world SOURCES sample_world.cpp world_test.cpp)
