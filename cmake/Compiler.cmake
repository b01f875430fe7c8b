# The language, warnings and instrumentation of every target.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(MSVC)
  message(FATAL_ERROR "assay needs GCC or Clang. On Windows, build it in MSYS2's UCRT64 shell; "
                      "see docs/guides/installing.md.")
endif()

# Fused multiply-add would make results differ between CPUs.
add_compile_options(-Wall -Wextra -Wconversion -ffp-contract=off)

if(MINGW)
  # A program then needs no DLL but those of Windows. Its main thread gets the stack that Linux gives.
  add_link_options(-static $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--stack,8388608>)
  add_compile_definitions(_WIN32_WINNT=0x0A00)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    # On Windows GCC aligns the stack to 16 bytes only, yet stores AVX registers there as if aligned.
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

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
