# A project of its own. With Hailfield installed: cmake -S examples -B out && cmake --build out
cmake_minimum_required(VERSION 3.25)
project(HailfieldExamples LANGUAGES CXX)

if(NOT TARGET hail::pool)
    find_package(Hailfield 0.1 REQUIRED)
endif()

add_executable(pool_sparks pool_sparks.cpp)
target_link_libraries(pool_sparks PRIVATE hail::pool)

add_executable(stream_tiles stream_tiles.cpp)
target_link_libraries(stream_tiles PRIVATE hail::stream)
