hail_add_layer(stream
    SOURCES disk_throttle.cpp draw_list.cpp tile_loader.cpp tile_selection.cpp tile_streamer.cpp tile_transitions.cpp
    USES core)
