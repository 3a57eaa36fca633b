file(GLOB sources CONFIGURE_DEPENDS *.c)
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/system_posix\\.c$")
else()
    list(FILTER sources EXCLUDE REGEX "/system_windows\\.c$")
endif()

# Each command_NAME.c is a subcommand.
set(commands "")
foreach(source IN LISTS sources)
    if(source MATCHES "/command_([a-z]+)\\.c$")
        string(APPEND commands "COMMAND(${CMAKE_MATCH_1})\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT commands.inc CONTENT "${commands}")

find_package(Threads REQUIRED)
add_executable(dotxsi_program ${sources})
target_include_directories(dotxsi_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(dotxsi_program PRIVATE dotxsi_internal Threads::Threads)
set_target_properties(dotxsi_program PROPERTIES OUTPUT_NAME dotxsi
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DOTXSI_INSTALL)
    set_target_properties(dotxsi_program PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(MINGW)
    target_link_options(dotxsi_program PRIVATE -municode -static)
else()
    find_package(Iconv REQUIRED)
    target_link_libraries(dotxsi_program PRIVATE Iconv::Iconv)
endif()

# Loading libc and libm, and relocating the grammar's tables, takes longer than validating a typical
# file, and a test runner starts the program thousands of times.
option(DOTXSI_STATIC_PROGRAM "In a Release build on Linux, link the program statically" ON)
if(DOTXSI_STATIC_PROGRAM AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT DOTXSI_SANITIZE
   AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    include(CheckLinkerFlag)
    check_linker_flag(C -static DOTXSI_CAN_LINK_STATICALLY)
    target_link_options(dotxsi_program PRIVATE $<$<BOOL:${DOTXSI_CAN_LINK_STATICALLY}>:-static>)
endif()
