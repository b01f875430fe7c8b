# The core is compiled once and packaged three ways:
#   assay_core    every symbol, for the project's own programs and tests
#   assay_static  libassay.a, for users
#   assay_shared  libassay.so, for users
# The last two show only what include/assay.h marks with ASSAY_API.
add_library(assay_objects OBJECT ${core_sources})
target_include_directories(assay_objects PRIVATE ${core_include_folders})
set_target_properties(assay_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                                               C_VISIBILITY_PRESET hidden)
set(core_objects $<TARGET_OBJECTS:assay_objects>)

add_library(assay_core STATIC ${core_objects})
target_include_directories(assay_core PUBLIC src include)

add_library(assay_shared SHARED ${core_objects})
set_target_properties(assay_shared PROPERTIES
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}
                      # On macOS a program finds a library by the path that is written in it.
                      INSTALL_NAME_DIR $<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR})

# Windows has no hidden symbols, so the header's functions are listed.
if(WIN32)
  file(READ include/assay.h header)
  string(REGEX MATCHALL "\nASSAY_API[^(]*" public_names "${header}")
  list(TRANSFORM public_names REPLACE ".*[ *\n]" "")
  list(JOIN public_names "\n" public_names)
  file(CONFIGURE OUTPUT assay.def CONTENT "EXPORTS\n${public_names}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/assay.h)
  target_sources(assay_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assay.def)
endif()

# Hidden symbols still clash in a static link. Joining the objects into one lets them become local,
# so that a user's program may have a buffer_free of its own.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_LINKER AND CMAKE_OBJCOPY)
  add_custom_command(OUTPUT libassay.o
                     COMMAND ${CMAKE_LINKER} -r -o libassay.o "${core_objects}"
                     COMMAND ${CMAKE_OBJCOPY} --localize-hidden libassay.o
                     DEPENDS assay_objects ${core_objects}
                     COMMENT "Making the internal symbols of libassay.a local"
                     COMMAND_EXPAND_LISTS VERBATIM)
  add_library(assay_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/libassay.o)
elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # Naming each object would make the command too long for Windows.
  file(CONFIGURE OUTPUT public_names.txt CONTENT "${public_names}\n")
  add_custom_command(OUTPUT libassay.obj
                     COMMAND ${CMAKE_LINKER} -r -o libassay.obj
                             --whole-archive $<TARGET_FILE:assay_core>
                     COMMAND ${CMAKE_OBJCOPY} --keep-global-symbols=public_names.txt libassay.obj
                     DEPENDS assay_core ${CMAKE_CURRENT_BINARY_DIR}/public_names.txt
                     COMMENT "Making the internal symbols of libassay.a local"
                     VERBATIM)
  add_library(assay_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/libassay.obj)
else()
  add_library(assay_static STATIC ${core_objects})
endif()

foreach(kind static shared)
  set_target_properties(assay_${kind} PROPERTIES OUTPUT_NAME assay EXPORT_NAME ${kind}
                                                 LINKER_LANGUAGE C)
  target_include_directories(assay_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_library(assay::${kind} ALIAS assay_${kind})
endforeach()
