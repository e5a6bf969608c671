# Built with the tests, and run by hand: its figures depend on the machine.
add_executable(hailfield_bench simulation_bench.cpp)
target_include_directories(hailfield_bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(hailfield_bench PRIVATE hail::match benchmark::benchmark benchmark::benchmark_main)
hail_compile_options(hailfield_bench)
