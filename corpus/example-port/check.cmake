# Exports the grammar with DOTXSI, then runs the port through the corpus at LEVEL with PYTHON.
set(port ${CMAKE_CURRENT_LIST_DIR})
set(grammar ${CMAKE_CURRENT_BINARY_DIR}/grammar-${LEVEL}.json)
execute_process(COMMAND ${DOTXSI} grammar --json OUTPUT_FILE ${grammar} COMMAND_ERROR_IS_FATAL ANY)

set(runner ${PYTHON} ${port}/../run.py --level ${LEVEL})
set(reader ${PYTHON} -B ${port}/read.py ${grammar} ${LEVEL})
execute_process(COMMAND ${runner} --batch -- ${reader} COMMAND_ERROR_IS_FATAL ANY)

# A batch does not show the exit status of a run on one file.
execute_process(COMMAND ${runner} --case "*/header/version-*" --case "*/header/binary" -- ${reader}
    COMMAND_ERROR_IS_FATAL ANY)
