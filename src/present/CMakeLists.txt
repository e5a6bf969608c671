hail_add_layer(present
    SOURCES actors.cpp chase_camera.cpp controls.cpp particles.cpp presenter.cpp sight.cpp
    USES core pool world game render platform)
