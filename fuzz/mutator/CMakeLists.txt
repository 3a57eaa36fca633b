# AFL++ does not run on Windows, and the seeds are made by a program that runs here.
if(WIN32 OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(dotxsi_fuzz_inputs inputs.c)
target_link_libraries(dotxsi_fuzz_inputs PRIVATE dotxsi_internal)
add_custom_command(OUTPUT dotxsi.dict
    COMMAND ${CMAKE_COMMAND} -E rm -rf seeds
    COMMAND ${CMAKE_COMMAND} -E make_directory seeds
    COMMAND dotxsi_fuzz_inputs
    DEPENDS dotxsi_fuzz_inputs)
add_custom_target(dotxsi_dictionary DEPENDS dotxsi.dict)

add_library(dotxsi_mutator_parts OBJECT changes.c copy.c indices.c mutator.c)
target_link_libraries(dotxsi_mutator_parts PUBLIC dotxsi_internal)
set_target_properties(dotxsi_mutator_parts PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)

# It has its own copy of the library, so AFL_CUSTOM_MUTATOR_LIBRARY is all that a user sets.
add_library(dotxsi_mutator MODULE)
target_link_libraries(dotxsi_mutator PRIVATE dotxsi_mutator_parts)
target_link_options(dotxsi_mutator PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
add_dependencies(dotxsi_mutator dotxsi_dictionary)

if(DOTXSI_INSTALL)
    install(TARGETS dotxsi_mutator DESTINATION ${CMAKE_INSTALL_LIBDIR}/dotxsi)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dotxsi.dict DESTINATION ${CMAKE_INSTALL_DATADIR}/dotxsi)
    install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/seeds DESTINATION ${CMAKE_INSTALL_DATADIR}/dotxsi)
endif()

if(BUILD_TESTING)
    add_executable(test_mutator test.c)
    target_link_libraries(test_mutator PRIVATE dotxsi_mutator_parts dotxsi_test_support)
    add_test(NAME fuzz.mutator COMMAND test_mutator)
    add_test(NAME fuzz.generated_seeds
             COMMAND ${DOTXSI_TEST_PROGRAM} validate ${CMAKE_CURRENT_BINARY_DIR}/seeds)
endif()
