hail_add_tests(match SOURCES allocation_counter.cpp match_test.cpp)
