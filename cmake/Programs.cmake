# The command line and the server. A system library that is missing costs only the feature that
# needs it, which then says so when it is used.
find_package(Threads REQUIRED)

if(WIN32)
  set(platform windows)
  enable_language(RC)
  set(manifest host/platform/windows/program.rc)
  set_source_files_properties(${manifest} PROPERTIES
                              OBJECT_DEPENDS ${PROJECT_SOURCE_DIR}/host/platform/windows/program.manifest)
  set(left_out "/apps/proxy/|/(serve|proxy|trial)_run\\.c$")
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
else()
  set(platform posix)
  set(left_out "/processes_absent\\.c$")
endif()

# What a program beside the core builds on: the core's own headers, POSIX and threads.
add_library(assay_posix INTERFACE)
target_compile_definitions(assay_posix INTERFACE _POSIX_C_SOURCE=200809L _FILE_OFFSET_BITS=64)
# macOS would take _POSIX_C_SOURCE as an order to hide all else, even from its own headers.
target_compile_definitions(assay_posix INTERFACE $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
target_link_libraries(assay_posix INTERFACE assay_core Threads::Threads)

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

# What the programs and the Python extension share.
file(GLOB host_sources CONFIGURE_DEPENDS host/*/*.c host/platform/${platform}/*.c)
add_library(assay_host STATIC ${host_sources})
target_include_directories(assay_host PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(assay_host PUBLIC assay_posix)
set_target_properties(assay_host PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
use_if_found(assay_host LIBYAML YAML yaml.h yaml)
use_if_found(assay_host LIBCSV CSV csv.h csv)
use_if_found(assay_host ZLIB GZIP zlib.h z)
use_if_found(assay_host LIBSODIUM RECEIPTS sodium.h sodium)

file(GLOB cli_sources CONFIGURE_DEPENDS apps/cli/*.c apps/cli/*/*.c apps/mcp/*.c apps/proxy/*.c)
list(FILTER cli_sources EXCLUDE REGEX "/main\\.c$|${left_out}")
add_library(assay_cli STATIC ${cli_sources})
target_include_directories(assay_cli PUBLIC apps ${embedded_folder})
embed_files(apps/mcp/mcp_tools.json apps/server/openapi.json)
file(GLOB report_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     web/report/*.js web/report/*.css)
embed_files(${report_files})
target_link_libraries(assay_cli PUBLIC assay_host)

add_executable(assay apps/cli/main.c ${manifest})
target_link_libraries(assay PRIVATE assay_cli)

set(programs assay)
if(WIN32)
  # Tools that name the server as a target, such as pip, then need not know that there is none.
  add_custom_target(assay-server)
  return()
endif()

list(APPEND programs assay-server)
file(GLOB server_sources CONFIGURE_DEPENDS apps/server/*.c)
add_executable(assay-server ${server_sources})
target_link_libraries(assay-server PRIVATE assay_cli)
use_if_found(assay-server LIBMICROHTTPD SERVER microhttpd.h microhttpd)
