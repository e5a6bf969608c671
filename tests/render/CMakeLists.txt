hail_add_tests(render
    SOURCES geometry_test.cpp picture_test.cpp stage.cpp
    LIBRARIES hail::cook hail::platform glad)
