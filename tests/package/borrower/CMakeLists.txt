# Somebody else's project, which test_libraries.py builds with a copy of the examples inside it.
cmake_minimum_required(VERSION 3.25)
project(Borrower LANGUAGES CXX)

if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(Hailfield GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(Hailfield)
endif()

add_subdirectory(examples)

if(NOT REPOSITORY)
    find_package(Hailfield 0.1 REQUIRED COMPONENTS pool pattern)
endif()
add_executable(borrower borrower.cpp)
target_link_libraries(borrower PRIVATE hail::pattern hail::pool hail::stream)
