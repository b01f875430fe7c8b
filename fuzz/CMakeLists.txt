# Each fuzz_NAME.c is a libFuzzer target. Without ASSAY_FUZZ they are only compiled, so that they
# keep up with the code and the linters can read them.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz_*.c)
if(NOT ASSAY_FUZZ)
  add_library(fuzz_objects OBJECT ${fuzz_sources})
  target_link_libraries(fuzz_objects PRIVATE assay_cli)
  return()
endif()

add_custom_target(fuzzers)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE assay_cli)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
