cmake_minimum_required(VERSION 3.18)
project(assay VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "A deterministic gate for the JSON that language models produce")

string(COMPARE EQUAL ${CMAKE_SOURCE_DIR} ${PROJECT_SOURCE_DIR} is_top_level)
if(is_top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(ASSAY_TESTS "Build the tests and the examples" OFF)
option(ASSAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ASSAY_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(ASSAY_COVERAGE "Count the lines that run, for gcov" OFF)
option(ASSAY_FUZZ "Build the fuzz targets; needs clang and ASSAY_SANITIZE" OFF)
option(ASSAY_YAML "Read YAML, if libyaml is found" ON)
option(ASSAY_CSV "Read CSV and TSV, if libcsv is found" ON)
option(ASSAY_GZIP "Read gzip, if zlib is found" ON)
option(ASSAY_RECEIPTS "Sign and verify receipts, if libsodium is found" ON)
option(ASSAY_SERVER "Serve HTTP, if libmicrohttpd is found" ON)
option(ASSAY_PYTHON "Build the Python extension, as pip does" OFF)
option(ASSAY_WERROR "Treat warnings as errors" OFF)

include(cmake/Compiler.cmake)
include(cmake/Embed.cmake)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
set(core_include_folders ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include ${embedded_folder})
embed_files(schemas/policy.json schemas/requests.json schemas/tools/contract-cases.json
            schemas/tools/json-schema-output-validate.json)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
  add_subdirectory(bindings/js)
  return()
endif()

include(GNUInstallDirs)
include(cmake/Libraries.cmake)

# A project that embeds assay gets only the libraries.
if(NOT is_top_level)
  return()
endif()

include(cmake/Programs.cmake)
include(cmake/Install.cmake)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  include(cmake/Static.cmake)
endif()

if(ASSAY_PYTHON)
  add_subdirectory(bindings/python)
endif()

if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/Examples.cmake)
endif()

# The fuzzers and the benchmarks are for POSIX systems.
if(WIN32)
  return()
endif()

if(ASSAY_TESTS OR ASSAY_FUZZ)
  add_subdirectory(fuzz)
endif()

if(ASSAY_TESTS)
  add_subdirectory(bindings/js)
  add_subdirectory(bench)
else()
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()
