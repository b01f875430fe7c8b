# The extension assay._core, for the stable ABI of Python 3.11, and the programs that the wheel brings.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  message(FATAL_ERROR "The Python package needs Python 3.11 or later, and its headers. "
                      "On Debian and Ubuntu: apt install python3-dev")
endif()

file(GLOB extension_sources CONFIGURE_DEPENDS *.c)
add_library(assay_python MODULE ${extension_sources})
target_compile_definitions(assay_python PRIVATE Py_LIMITED_API=0x030B0000)
if(WIN32)
  # Only a module that is linked with python3.dll, which has no minor version, loads in them all.
  list(GET Python_LIBRARIES -1 versioned_library)
  get_filename_component(library_folder ${versioned_library} DIRECTORY)
  find_file(PYTHON_STABLE_LIBRARY NAMES python3.lib libpython3.dll.a HINTS ${library_folder}
            REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  target_include_directories(assay_python SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
  target_link_libraries(assay_python PRIVATE assay_host ${PYTHON_STABLE_LIBRARY})
  set(suffix .pyd)
else()
  target_link_libraries(assay_python PRIVATE assay_host Python::Module)
  set(suffix .abi3.so)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  # The extension uses none of the host's keys, so it must not need libsodium in order to load.
  target_link_options(assay_python PRIVATE LINKER:--as-needed)
endif()
set_target_properties(assay_python PROPERTIES PREFIX "" OUTPUT_NAME _core SUFFIX ${suffix}
                                              C_VISIBILITY_PRESET hidden)

if(SKBUILD)
  install(TARGETS assay_python DESTINATION assay COMPONENT python)
  install(TARGETS ${programs} DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
