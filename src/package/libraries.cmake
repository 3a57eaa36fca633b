# The two libraries that are installed. Each exports only the public API.
if(WIN32)
    set_source_files_properties(${DOTXSI_GENERATED_SOURCES} PROPERTIES GENERATED ON)
    add_library(dotxsi_shared SHARED ${library_sources})
    target_compile_definitions(dotxsi_shared PRIVATE DOTXSI_BUILDING_SHARED)
    target_include_directories(dotxsi_shared PRIVATE $<TARGET_PROPERTY:dotxsi,INCLUDE_DIRECTORIES>)
else()
    add_library(dotxsi_shared SHARED $<TARGET_OBJECTS:dotxsi>)
endif()

# An archive has no notion of exports. Once its objects are linked into one, though, the hidden
# symbols can be made local.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY
   AND NOT CMAKE_INTERPROCEDURAL_OPTIMIZATION AND NOT CMAKE_C_FLAGS MATCHES "-flto")
    string(REGEX MATCHALL "-m(32|64)" word_size "${CMAKE_C_FLAGS}")
    add_custom_command(OUTPUT dotxsi.o
        COMMAND ${CMAKE_C_COMPILER} ${word_size} -r -nostdlib -o dotxsi.o $<TARGET_OBJECTS:dotxsi>
        COMMAND ${CMAKE_OBJCOPY} --localize-hidden dotxsi.o
        DEPENDS dotxsi
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(dotxsi_static STATIC ${CMAKE_CURRENT_BINARY_DIR}/dotxsi.o)
else()
    add_library(dotxsi_static STATIC $<TARGET_OBJECTS:dotxsi>)
endif()

foreach(library dotxsi_static dotxsi_shared)
    add_dependencies(${library} dotxsi)
    set_target_properties(${library} PROPERTIES OUTPUT_NAME dotxsi LINKER_LANGUAGE C)
    target_include_directories(${library} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${library} PRIVATE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
endforeach()
set_target_properties(dotxsi_static PROPERTIES EXPORT_NAME dotxsi)
# Before 1.0, a minor version may change the interface.
set_target_properties(dotxsi_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
