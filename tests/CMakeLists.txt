find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
include_directories(SYSTEM ${CMOCKA_INCLUDE_DIR})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC assay_posix ${CMOCKA_LIBRARY} m)
if(WIN32)
  target_sources(test_support PRIVATE support/windows/glob.c)
  target_include_directories(test_support PUBLIC support/windows)
  # GCC takes cmocka's printing for one without %zu, and mingw-w64's own isfinite draws a warning.
  target_compile_options(test_support PUBLIC -Wno-format -Wno-float-conversion)
endif()

# Each tests/FOLDER/test_NAME.c is a cmocka program, run by CTest as FOLDER_NAME.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1_\\2" name ${source})
  add_executable(test_${name} ${source})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

# Each tests/FOLDER/driver_NAME.c lets a pytest test reach into the core, as tests/driver_NAME.
file(GLOB driver_sources CONFIGURE_DEPENDS */driver_*.c)
if(WIN32)
  set(driver_sources "")
endif()
foreach(source IN LISTS driver_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
endforeach()

# Each release/headers/VERSION/caller.c is built against the header beside it, and run with today's
# shared library.
file(GLOB released_headers CONFIGURE_DEPENDS release/headers/*)
foreach(folder IN LISTS released_headers)
  get_filename_component(version ${folder} NAME)
  add_executable(caller_${version} ${folder}/caller.c)
  target_link_libraries(caller_${version} PRIVATE assay_shared ${CMOCKA_LIBRARY})
  add_test(NAME release_caller_${version} COMMAND caller_${version})
endforeach()
