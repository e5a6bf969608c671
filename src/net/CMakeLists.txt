hail_add_layer(net
    SOURCES room_description.cpp
    USES core
    PRIVATE PkgConfig::enet PkgConfig::sodium PkgConfig::zstd)
