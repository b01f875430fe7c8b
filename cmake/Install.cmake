# What `cmake --install` and CPack deliver.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/assay)

install(TARGETS ${programs})
install(TARGETS assay_static assay_shared EXPORT assay)
install(FILES include/assay.h TYPE INCLUDE)

install(EXPORT assay NAMESPACE assay:: FILE assayConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(assayConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/assayConfigVersion.cmake DESTINATION ${package_folder})

# Paths are relative to the .pc file, so that an installed tree can be moved.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/assay.pc.in assay.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/assay.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(share ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY schemas DESTINATION ${share}/assay)
install(FILES build/assay.html DESTINATION ${share}/assay OPTIONAL)
install(FILES packaging/assay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES packaging/assay.bash DESTINATION ${share}/bash-completion/completions RENAME assay)
install(FILES packaging/assay.zsh DESTINATION ${share}/zsh/site-functions RENAME _assay)
install(FILES packaging/assay.fish DESTINATION ${share}/fish/vendor_completions.d)
install(FILES README.md CHANGELOG.md LICENSE NOTICE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The assay project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
