cmake_minimum_required(VERSION 3.18)
project(assay VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "A deterministic gate for the JSON that language models produce")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(ASSAY_TESTS "Build the tests" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Fused multiply-add would make results differ between CPUs.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(assay_core STATIC ${core_sources})
target_include_directories(assay_core PUBLIC src include)

if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
