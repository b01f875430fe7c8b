cmake_minimum_required(VERSION 3.18)
project(assay VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A deterministic gate for the JSON that language models produce")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(ASSAY_TESTS "Build the tests and the examples" OFF)
option(ASSAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ASSAY_YAML "Read YAML, if libyaml is found" ON)
option(ASSAY_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Libraries.cmake)
find_package(Threads REQUIRED)

# What a program beside the core builds on: the core's own headers, POSIX and threads.
add_library(assay_host INTERFACE)
target_compile_definitions(assay_host INTERFACE _POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
target_link_libraries(assay_host INTERFACE assay_core Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.c)
if(cli_sources)
  add_executable(assay ${cli_sources})
  target_include_directories(assay PRIVATE apps)
  target_link_libraries(assay PRIVATE assay_host)
  include(cmake/Yaml.cmake)
  install(TARGETS assay)
endif()

if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/Examples.cmake)
  add_subdirectory(bench)
else()
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
