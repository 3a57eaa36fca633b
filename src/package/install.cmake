install(TARGETS dotxsi_program)
install(TARGETS dotxsi_static dotxsi_shared EXPORT dotxsi)
install(DIRECTORY ../include/ ${DOTXSI_GENERATED_DIR}/include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC OPTIONAL)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/schemas ${PROJECT_SOURCE_DIR}/corpus
        DESTINATION ${CMAKE_INSTALL_DATADIR}/dotxsi USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE PATTERN CMakeLists.txt EXCLUDE)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/dotxsi)
install(EXPORT dotxsi NAMESPACE dotxsi:: FILE dotxsiConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(dotxsiConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotxsiConfigVersion.cmake DESTINATION ${package_dir})

# Its paths are relative to itself, so that it holds for any prefix and in an unpacked tarball.
file(RELATIVE_PATH pkg_config_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(dotxsi.pc.in dotxsi.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotxsi.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The program writes these two itself, from its tables of options.
if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT dotxsi.1 dotxsi.bash
        COMMAND dotxsi_program help --man-page > dotxsi.1
        COMMAND dotxsi_program help --completion > dotxsi.bash
        DEPENDS dotxsi_program)
    add_custom_target(dotxsi_manual ALL DEPENDS dotxsi.1 dotxsi.bash)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotxsi.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotxsi.bash RENAME dotxsi
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
