hail_add_tests(render
    SOURCES blend_test.cpp cost_test.cpp geometry_test.cpp picture_test.cpp stage.cpp
    LIBRARIES hail::cook hail::platform glad)
