# Builds the grammar compiler and runs it, re2c and bison. All that they emit goes to the build tree.
set(DOTXSI_EXTRA_TEMPLATES "" CACHE STRING "Grammar files with templates of your own")
set(DOTXSI_GEN_EXECUTABLE "" CACHE FILEPATH "A dotxsi-gen for this machine, when cross-compiling")
find_program(RE2C_EXECUTABLE re2c REQUIRED)
find_package(BISON 3.6 REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/generated)
set(here ${CMAKE_CURRENT_BINARY_DIR})
file(MAKE_DIRECTORY ${generated}/include/dotxsi)

function(run_re2c input output)
    add_custom_command(OUTPUT ${output} DEPENDS ${input} ${ARGN} VERBATIM
        COMMAND ${RE2C_EXECUTABLE} -W -Werror --no-debug-info --no-generation-date --no-version
                -I ${generated} -o ${output} ${input})
endfunction()

function(run_bison input output)
    add_custom_command(OUTPUT ${output} ${ARGN} DEPENDS ${input} VERBATIM
        COMMAND ${BISON_EXECUTABLE} -Wall -Werror --no-lines $<$<BOOL:${ARGN}>:--defines=${ARGN}>
                -o ${output} ${input}
        COMMAND_EXPAND_LISTS)
endfunction()

if(DOTXSI_GEN_EXECUTABLE)
    set(compiler ${DOTXSI_GEN_EXECUTABLE})
else()
    run_re2c(${CMAKE_CURRENT_SOURCE_DIR}/lexer.re ${here}/lexer.c)
    run_bison(${CMAKE_CURRENT_SOURCE_DIR}/parser.y ${here}/parser.c ${here}/parser.h)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    file(GLOB base_sources CONFIGURE_DEPENDS ../src/base/*.c)
    # Apart from main, so that tests and the fuzzer can call it.
    add_library(dotxsi_gen_core STATIC ${sources} ${here}/lexer.c ${here}/parser.c ${base_sources})
    target_include_directories(dotxsi_gen_core PUBLIC . ../src ../src/include PRIVATE ${here})
    target_link_libraries(dotxsi_gen_core PUBLIC $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
    add_executable(dotxsi-gen main.c)
    target_link_libraries(dotxsi-gen PRIVATE dotxsi_gen_core)
    set(compiler dotxsi-gen)
endif()

set(grammar ${PROJECT_SOURCE_DIR}/grammar)
file(GLOB_RECURSE grammar_files CONFIGURE_DEPENDS ${grammar}/*.dxg)
foreach(extra IN LISTS DOTXSI_EXTRA_TEMPLATES)
    get_filename_component(extra ${extra} ABSOLUTE BASE_DIR ${CMAKE_SOURCE_DIR})
    list(APPEND grammar_files ${extra})
endforeach()
set(outputs include/dotxsi/templates.h schema_constants.h schema_tables.c keywords.re
            grammar_texts.c templates.md diagnostics.md)
list(TRANSFORM outputs PREPEND ${generated}/)
add_custom_command(OUTPUT ${outputs} DEPENDS ${compiler} ${grammar_files} VERBATIM
                   COMMAND ${compiler} ${generated} ${grammar_files}
                   COMMENT "Compiling the grammar")
run_re2c(${grammar}/lexer.re ${generated}/lexer.c ${generated}/keywords.re)
run_bison(${grammar}/blocks.y ${generated}/blocks.c)

set(sources schema_tables.c grammar_texts.c lexer.c blocks.c)
list(TRANSFORM sources PREPEND ${generated}/)
add_custom_target(dotxsi_generated DEPENDS ${outputs} ${sources})
add_custom_target(update_pages VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${generated}/templates.md ${generated}/diagnostics.md
            ${PROJECT_SOURCE_DIR}/docs)
add_dependencies(update_pages dotxsi_generated)
set(DOTXSI_GENERATED_DIR ${generated} PARENT_SCOPE)
set(DOTXSI_GENERATED_SOURCES ${sources} PARENT_SCOPE)
set(DOTXSI_GRAMMAR_FILES ${grammar_files} PARENT_SCOPE)
