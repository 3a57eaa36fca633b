# Exports the grammar with DOTXSI, then runs the port through the corpus at LEVEL with PYTHON.
set(port ${CMAKE_CURRENT_LIST_DIR})
set(grammar ${CMAKE_CURRENT_BINARY_DIR}/grammar-${LEVEL}.json)
execute_process(COMMAND ${DOTXSI} grammar --json OUTPUT_FILE ${grammar} COMMAND_ERROR_IS_FATAL ANY)

# Most of a case's time is Python's start: skip site packages, and keep bytecode in the build tree.
set(python ${PYTHON} -E -S -X pycache_prefix=${CMAKE_CURRENT_BINARY_DIR}/bytecode)
execute_process(
    COMMAND ${PYTHON} ${port}/../run.py --level ${LEVEL}
        -- ${python} ${port}/read.py ${grammar} ${LEVEL}
    COMMAND_ERROR_IS_FATAL ANY)
