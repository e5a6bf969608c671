# Built with the tests, and run by hand: their figures depend on the machine.
add_library(hail_bench_sampling STATIC sampling.cpp)
target_include_directories(hail_bench_sampling PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(hail_bench_sampling PUBLIC hail::core benchmark::benchmark)
hail_compile_options(hail_bench_sampling)

add_executable(bullet_bench bullet_bench.cpp bullet_peers.cpp)
target_link_libraries(bullet_bench PRIVATE hail::pool hail_bench_sampling hail::bullet_peers)
hail_compile_options(bullet_bench)

add_executable(tick_bench tick_bench.cpp)
target_link_libraries(tick_bench PRIVATE hail::match hail_bench_sampling)
hail_compile_options(tick_bench)
