# What the tests of every folder run with.

# The system's Python comes first, as it is the one that sees the system's modules.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 COMPONENTS Interpreter)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT Python3_FOUND OR NOT CMOCKA_LIBRARY)
    message(STATUS "The tests need cmocka and Python 3, and are left out. ./run test installs both.")
    set(BUILD_TESTING OFF)
endif()

# The command that scripts run as the program.
set(DOTXSI_TEST_PROGRAM ${PROJECT_BINARY_DIR}/dotxsi${CMAKE_EXECUTABLE_SUFFIX})
if(BUILD_TESTING AND CMAKE_CROSSCOMPILING_EMULATOR)
    set_property(TARGET Python3::Interpreter PROPERTY CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/emulated/dotxsi
         CONTENT "#!/bin/sh\nexec ${emulator} '${DOTXSI_TEST_PROGRAM}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(DOTXSI_TEST_PROGRAM ${PROJECT_BINARY_DIR}/emulated/dotxsi)
endif()
