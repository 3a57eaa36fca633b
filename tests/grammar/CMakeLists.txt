# The grammar compiler runs on the machine that builds, so a cross build leaves these out.
if(NOT TARGET dotxsi_gen_core OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_executable(test_grammar_compiler compiler.c)
target_include_directories(test_grammar_compiler PRIVATE ..)
target_link_libraries(test_grammar_compiler PRIVATE dotxsi_gen_core ${CMOCKA_LIBRARY})
add_test(NAME grammar.compiler COMMAND test_grammar_compiler)

# When one of these fails, build the target update_pages.
if(NOT DOTXSI_EXTRA_TEMPLATES)
    foreach(page templates diagnostics)
        add_test(NAME grammar.${page}_page_is_current
                 COMMAND ${CMAKE_COMMAND} -E compare_files --ignore-eol
                         ${DOTXSI_GENERATED_DIR}/${page}.md ${PROJECT_SOURCE_DIR}/docs/${page}.md)
    endforeach()
endif()

add_test(NAME grammar.extra_template
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/extra_template.py
                 ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR} -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}
                 -DDOTXSI_GEN_EXECUTABLE=$<TARGET_FILE:dotxsi-gen>)
