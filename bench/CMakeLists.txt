# assay's side of `make bench`. The peers are installed and built by peers.py.
add_library(bench_harness STATIC harness.c)
target_compile_definitions(bench_harness PRIVATE _POSIX_C_SOURCE=200809L)

add_executable(assay_runner assay_runner.c)
target_compile_definitions(assay_runner PRIVATE
  BUILD_DESCRIPTION="${PROJECT_VERSION}, ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_link_libraries(assay_runner PRIVATE bench_harness assay_core)

# `make bench-live`.
add_executable(live_runner live_runner.c)
target_compile_definitions(live_runner PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(live_runner PRIVATE bench_harness assay_core)

# `make bench-grounding`.
add_executable(ground_runner ground_runner.c)
target_compile_definitions(ground_runner PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(ground_runner PRIVATE bench_harness assay_core)
