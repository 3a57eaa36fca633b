cmake_minimum_required(VERSION 3.21)

file(STRINGS src/include/dotxsi/core.h version_line REGEX "define DOTXSI_LIBRARY_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(dotxsi VERSION ${version} LANGUAGES C
        DESCRIPTION "Reference parser and validator for Softimage's dotXSI scene format")

option(DOTXSI_WERROR "Treat compiler warnings as errors" OFF)
set(DOTXSI_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_DEFAULT_SOURCE)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-adds would make results differ between processors.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
                        -Wno-overlength-strings "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>"
                        "$<$<BOOL:${DOTXSI_WERROR}>:-Werror>")
endif()
if(DOTXSI_SANITIZE)
    add_compile_options(-g -fsanitize=${DOTXSI_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${DOTXSI_SANITIZE})
endif()

add_subdirectory(gen)
add_subdirectory(src)

if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests" ON)
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
