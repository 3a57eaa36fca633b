cmake_minimum_required(VERSION 3.21)

file(STRINGS src/include/dotxsi/core.h version_line REGEX "define DOTXSI_LIBRARY_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(dotxsi VERSION ${version} LANGUAGES C
        DESCRIPTION "Reference parser and validator for Softimage's dotXSI scene format")

option(DOTXSI_INSTALL "Build and install the libraries, manual page and packages"
       ${PROJECT_IS_TOP_LEVEL})
option(DOTXSI_WERROR "Treat compiler warnings as errors" OFF)
set(DOTXSI_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-adds would make results differ between processors.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
                        -Wno-overlength-strings "$<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>"
                        "$<$<BOOL:${DOTXSI_WERROR}>:-Werror>")
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
        # So would the excess precision of the x87.
        add_compile_options(-msse2 -mfpmath=sse)
    endif()
    if(MINGW)
        # Its isfinite and isnan narrow their argument in a branch that is not taken.
        add_compile_options(-Wno-float-conversion)
    endif()
endif()
if(DOTXSI_SANITIZE)
    add_compile_options(-g -fsanitize=${DOTXSI_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${DOTXSI_SANITIZE})
endif()

include(GNUInstallDirs)

add_subdirectory(gen)
add_subdirectory(src)
add_subdirectory(src/cli)
add_subdirectory(src/package)

# A project that embeds this one gets the library, and no tests.
if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests" ON)
    if(BUILD_TESTING)
        include(tests/tools.cmake)
    endif()
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
    foreach(folder corpus fuzz)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
            add_subdirectory(${folder})
        endif()
    endforeach()
endif()
