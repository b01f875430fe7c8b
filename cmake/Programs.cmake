# The command line and the server. A system library that is missing costs only the feature that
# needs it, which then says so when it is used.
find_package(Threads REQUIRED)

# What a program beside the core builds on: the core's own headers, POSIX and threads.
add_library(assay_host INTERFACE)
target_compile_definitions(assay_host INTERFACE _POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
target_link_libraries(assay_host INTERFACE assay_core Threads::Threads)

# Links `target` with a library, and defines ASSAY_HAS_<NAME>, if ASSAY_<OPTION> is on.
function(use_if_found target name option header library)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${library})
  if(ASSAY_${option} AND ${name}_INCLUDE_DIR AND ${name}_LIBRARY)
    target_compile_definitions(${target} PRIVATE ASSAY_HAS_${name})
    target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIR})
    target_link_libraries(${target} PRIVATE ${${name}_LIBRARY})
  else()
    message(STATUS "Building without lib${library}")
  endif()
endfunction()

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.c apps/cli/commands/*.c apps/mcp/*.c
     host/*/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$")
add_library(assay_cli STATIC ${cli_sources})
target_include_directories(assay_cli PUBLIC apps ${PROJECT_SOURCE_DIR} ${embedded_folder})
embed_files(apps/mcp/mcp_tools.json apps/server/openapi.json)
target_link_libraries(assay_cli PUBLIC assay_host)
use_if_found(assay_cli LIBYAML YAML yaml.h yaml)
use_if_found(assay_cli ZLIB GZIP zlib.h z)
use_if_found(assay_cli LIBSODIUM RECEIPTS sodium.h sodium)

add_executable(assay apps/cli/main.c)
target_link_libraries(assay PRIVATE assay_cli)

file(GLOB server_sources CONFIGURE_DEPENDS apps/server/*.c)
add_executable(assay-server ${server_sources})
target_link_libraries(assay-server PRIVATE assay_cli)
use_if_found(assay-server LIBMICROHTTPD SERVER microhttpd.h microhttpd)
