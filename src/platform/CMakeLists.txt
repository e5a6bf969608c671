hail_add_layer(platform
    SOURCES child_process.cpp descriptor.cpp
    USES core)

if(HAIL_SANITIZERS)
    target_compile_definitions(hail_platform PUBLIC HAIL_SANITIZED)
endif()
