# Every folder here but cli/ is a stage of the library.
file(GLOB library_sources CONFIGURE_DEPENDS */*.c)
list(FILTER library_sources EXCLUDE REGEX "/cli/[^/]*$")
set_source_files_properties(${DOTXSI_GENERATED_SOURCES} PROPERTIES GENERATED ON)

add_library(dotxsi STATIC ${library_sources} ${DOTXSI_GENERATED_SOURCES})
add_library(dotxsi::dotxsi ALIAS dotxsi)
add_dependencies(dotxsi dotxsi_generated)
target_include_directories(dotxsi
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<BUILD_INTERFACE:${DOTXSI_GENERATED_DIR}/include>
    PRIVATE . ${DOTXSI_GENERATED_DIR})
target_link_libraries(dotxsi PUBLIC $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
# The shared library is made of these same objects. With all else hidden, they are no slower.
set_target_properties(dotxsi PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
if(DOTXSI_INSTALL AND NOT WIN32)
    target_compile_definitions(dotxsi PRIVATE DOTXSI_BUILDING_SHARED)
    target_compile_options(dotxsi PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

# For the project's own programs, which may also see the private headers.
add_library(dotxsi_internal INTERFACE)
target_include_directories(dotxsi_internal INTERFACE . ${DOTXSI_GENERATED_DIR})
target_link_libraries(dotxsi_internal INTERFACE dotxsi)
