# The manual's example programs see only the public headers, as a client does.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/examples/*.c)
foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE dotxsi::dotxsi)
    add_test(NAME example.${name}
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${source}
                     ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:example_${name}>)
endforeach()

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
    enable_language(CXX)
    add_executable(test_from_cpp from_cpp.cpp)
    target_link_libraries(test_from_cpp PRIVATE dotxsi::dotxsi)
    set_target_properties(test_from_cpp PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
    add_test(NAME example.from_cpp COMMAND test_from_cpp)
else()
    add_test(NAME example.from_cpp COMMAND ${CMAKE_COMMAND} -E echo "skipped: no C++ compiler")
    set_tests_properties(example.from_cpp PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
endif()
