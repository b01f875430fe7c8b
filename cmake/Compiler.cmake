# The language, warnings and instrumentation of every target.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-add would make results differ between CPUs.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off)

if(ASSAY_WERROR)
  add_compile_options(-Werror)
endif()

# A sanitizer's report needs only line numbers, which compile faster than full debug information.
if(ASSAY_SANITIZE)
  set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(ASSAY_SANITIZE_THREADS)
  set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

if(ASSAY_COVERAGE)
  set(CMAKE_C_FLAGS_RELEASE "-O1")
  add_compile_options(--coverage -fprofile-update=atomic)
  add_link_options(--coverage)
endif()

if(ASSAY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
  if(ASSAY_TESTS)
    # Tracing comparisons makes the tests two to three times slower. The fuzzers of such a build are
    # still guided by the edges that they reach.
    add_compile_options(-fno-sanitize-coverage=trace-cmp,stack-depth)
  endif()
endif()
