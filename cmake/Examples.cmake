# Each examples/NAME.c is built as a user would build it, from the public header alone, once with
# each library. CTest runs it from the project's root, without arguments.
file(GLOB example_sources CONFIGURE_DEPENDS examples/*.c)
foreach(source IN LISTS example_sources)
  get_filename_component(name ${source} NAME_WE)
  foreach(linkage static shared)
    set(example example_${name}_${linkage})
    add_executable(${example} ${source})
    target_link_libraries(${example} PRIVATE assay_${linkage} Threads::Threads)
    # Without this, an older GCC for Windows does not know %zu.
    target_compile_definitions(${example} PRIVATE $<$<BOOL:${MINGW}>:__USE_MINGW_ANSI_STDIO=1>)
    set_target_properties(${example} PROPERTIES RUNTIME_OUTPUT_DIRECTORY examples)
    add_test(NAME ${example} COMMAND ${example} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endforeach()
endforeach()
