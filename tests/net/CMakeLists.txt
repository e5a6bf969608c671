hail_add_tests(net
    SOURCES admission_test.cpp agreement_test.cpp protocol_test.cpp socket_test.cpp virtual_room.cpp
    LIBRARIES PkgConfig::enet)
