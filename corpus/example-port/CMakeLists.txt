# The port runs on the host, so a build for another machine has nothing new to test.
if(NOT BUILD_TESTING OR CMAKE_CROSSCOMPILING)
    return()
endif()

foreach(level syntax layout)
    add_test(NAME example_port_${level}
        COMMAND ${CMAKE_COMMAND} -DDOTXSI=$<TARGET_FILE:dotxsi_program>
            -DPYTHON=${Python3_EXECUTABLE} -DLEVEL=${level}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
    set_tests_properties(example_port_${level} PROPERTIES FAIL_REGULAR_EXPRESSION "a batch failed")
endforeach()
