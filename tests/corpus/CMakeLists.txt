# The scripts drive the program as those of ../cli do, and share their harness.
function(add_corpus_test name)
    add_test(NAME corpus.${name} COMMAND Python3::Interpreter -B ${ARGN}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(corpus.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT
                         "DOTXSI=${DOTXSI_TEST_PROGRAM};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endfunction()

foreach(kernel portable avx2 avx512)
    add_corpus_test(${kernel} conformance.py ${kernel})
endforeach()
add_corpus_test(composed compose.py --check)
add_corpus_test(coverage test_coverage.py)
add_corpus_test(runner test_runner.py)
