cmake_minimum_required(VERSION 3.25)
project(Hailfield VERSION 0.1.0 DESCRIPTION "An open-world bullet hell" LANGUAGES C CXX)

option(HAIL_BUILD_TESTS "Build the tests and benchmarks" ON)
option(HAIL_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(HAIL_UNITY "Compile several sources as one unit, which is much quicker from scratch" OFF)
set(HAIL_SANITIZERS "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

include(GNUInstallDirs)
include(cmake/toolchain.cmake)
include(cmake/layers.cmake)
include(third_party/all.cmake)

add_subdirectory(src)

if(HAIL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
