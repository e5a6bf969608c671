hail_add_layer(match
    SOURCES autopilot.cpp match.cpp
    USES core game)
