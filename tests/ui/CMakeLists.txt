hail_add_tests(ui SOURCES bookkeeping_test.cpp ui_test.cpp)
