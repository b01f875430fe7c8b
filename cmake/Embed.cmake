# Lets C include a file's bytes as an initialiser: #include "schemas/policy.json.inc".
# It happens while configuring, so that linters find the result without a build.
set(embedded_folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)

function(embed_files)
  foreach(path IN LISTS ARGN)
    file(READ ${PROJECT_SOURCE_DIR}/${path} digits HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" bytes "${digits}")
    file(CONFIGURE OUTPUT ${embedded_folder}/${path}.inc CONTENT "${bytes}" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  endforeach()
endfunction()
