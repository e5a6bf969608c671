hail_add_tests(present SOURCES present_test.cpp LIBRARIES hail::match)
