# Each unit/NAME.c is a cmocka program.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(dotxsi_test_support STATIC ${support_sources})
target_include_directories(dotxsi_test_support PUBLIC .)
target_link_libraries(dotxsi_test_support PUBLIC dotxsi_internal ${CMOCKA_LIBRARY})
target_compile_definitions(dotxsi_test_support PUBLIC PROJECT_DIR="${PROJECT_SOURCE_DIR}")
file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.c)
foreach(source IN LISTS unit_sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE dotxsi_test_support)
    add_test(NAME unit.${name} COMMAND test_${name})
endforeach()

# Each cli/test_NAME.py drives the program as a user does. Status 77 says that it was skipped.
file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script IN LISTS scripts)
    string(REGEX REPLACE ".*/test_(.*)\\.py" "cli.\\1" name ${script})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT "DOTXSI=${DOTXSI_TEST_PROGRAM}")
endforeach()

# Suites that need more than that have a folder of their own.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
