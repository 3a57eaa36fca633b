# The ways to take the project elsewhere: two files to embed, an installation, and packages.
get_target_property(library_sources dotxsi SOURCES)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ../*.h ../*.inc)
set(embed_dir ${PROJECT_BINARY_DIR}/embed)
add_custom_command(OUTPUT ${embed_dir}/dotxsi.c ${embed_dir}/dotxsi.h
    COMMAND ${CMAKE_COMMAND} "-DSOURCES=${library_sources}" -DVERSION=${PROJECT_VERSION}
            -DPROJECT_DIR=${PROJECT_SOURCE_DIR} -DGENERATED_DIR=${DOTXSI_GENERATED_DIR}
            -DOUTPUT_DIR=${embed_dir} -P ${CMAKE_CURRENT_SOURCE_DIR}/amalgamate.cmake
    DEPENDS amalgamate.cmake ${library_sources} ${headers}
    VERBATIM)
add_custom_target(dotxsi_embed DEPENDS ${embed_dir}/dotxsi.c ${embed_dir}/dotxsi.h)
add_dependencies(dotxsi_embed dotxsi_generated)

if(DOTXSI_INSTALL)
    include(libraries.cmake)
    include(install.cmake)
    if(PROJECT_IS_TOP_LEVEL)
        include(packages.cmake)
    endif()
endif()
