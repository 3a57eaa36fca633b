add_executable(case_generator cases.c dump.c flawed_cases.c main.c sound_cases.c)
target_link_libraries(case_generator PRIVATE dotxsi_internal)

set(refresh Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/refresh.py)
set(operands ${PROJECT_SOURCE_DIR}/corpus ${CMAKE_CROSSCOMPILING_EMULATOR}
             $<TARGET_FILE:case_generator>)
add_custom_target(update_corpus COMMAND ${refresh} --write ${operands} DEPENDS case_generator)
add_test(NAME corpus.generated_cases_are_current COMMAND ${refresh} ${operands})
