# The benchmark's programs. tests/bench/run builds them; the tests do not.
add_executable(bench_work EXCLUDE_FROM_ALL work.c)
target_link_libraries(bench_work PRIVATE dotxsi_internal)
add_executable(bench_empty EXCLUDE_FROM_ALL empty.c)
add_custom_target(dotxsi_bench DEPENDS bench_work bench_empty dotxsi_program)

find_library(SIMDJSON_LIBRARY simdjson)
if(SIMDJSON_LIBRARY AND NOT CMAKE_CROSSCOMPILING)
    enable_language(CXX)
    add_executable(bench_simdjson EXCLUDE_FROM_ALL simdjson.cpp)
    target_compile_features(bench_simdjson PRIVATE cxx_std_17)
    # On-Demand is compiled into its caller, so this is what gives it the best instructions.
    target_compile_options(bench_simdjson PRIVATE -march=native)
    target_compile_definitions(bench_simdjson PRIVATE SIMDJSON_THREADS_ENABLED=1)
    target_link_libraries(bench_simdjson PRIVATE ${SIMDJSON_LIBRARY})
    add_dependencies(dotxsi_bench bench_simdjson)
endif()
