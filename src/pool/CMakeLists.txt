hail_add_layer(pool
    SOURCES bullet_store.cpp circle_grid.cpp hit_test.cpp kernels.cpp thread_team.cpp
    USES core
    PRIVATE PkgConfig::highway)
