hail_add_tests(ui SOURCES bookkeeping_test.cpp screens_test.cpp ui_test.cpp)
