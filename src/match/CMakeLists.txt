hail_add_layer(match
    SOURCES autopilot.cpp digest.cpp dodge.cpp fast_travel.cpp input_codec.cpp match.cpp recorder.cpp recording.cpp replay.cpp
        save.cpp setup.cpp tour.cpp
    USES core game)
