# Links the command line with zlib. Without it, the program says so when it is given gzip.
find_package(ZLIB QUIET)
if(ASSAY_GZIP AND ZLIB_FOUND)
  target_compile_definitions(assay PRIVATE ASSAY_HAS_ZLIB)
  target_link_libraries(assay PRIVATE ZLIB::ZLIB)
else()
  message(STATUS "Building without zlib: assay will not read gzip")
endif()
