# The WebAssembly module. A native build only compiles its entry points, for the linters' sake.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_library(wasm_exports OBJECT exports.c)
  target_link_libraries(wasm_exports PRIVATE assay_core)
  return()
endif()

add_executable(assay_wasm exports.c ${core_sources})
target_include_directories(assay_wasm PRIVATE ${core_include_folders})
set_target_properties(assay_wasm PROPERTIES OUTPUT_NAME assay SUFFIX .wasm
                                            RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# With the stack first, an overflow traps and can't corrupt globals. -O0 only keeps clang from
# running whichever wasm-opt happens to be installed.
target_link_options(assay_wasm PRIVATE -O0 -nostartfiles -Wno-unused-command-line-argument
                    LINKER:--no-entry,--stack-first,-z,stack-size=4194304,--strip-all)
