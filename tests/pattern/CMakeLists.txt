hail_add_tests(pattern SOURCES language_test.cpp limits_test.cpp reference_test.cpp ../support/allocation_counter.cpp)
if(TARGET hail::bulletml)
    target_link_libraries(pattern_tests PRIVATE hail::bulletml)
    target_compile_definitions(pattern_tests PRIVATE HAIL_HAS_LIBBULLETML)

    # Run by hand: its figures depend on the machine.
    add_executable(pattern_bench pattern_bench.cpp)
    target_include_directories(pattern_bench PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(pattern_bench PRIVATE hail::pattern hail::bulletml benchmark::benchmark_main)
    target_compile_definitions(pattern_bench PRIVATE HAIL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    hail_compile_options(pattern_bench)
endif()
