# The parts of the command line that are plain functions.
add_executable(test_command_parts parts.c ../../src/cli/csv.c ../../src/cli/values.c)
target_link_libraries(test_command_parts PRIVATE dotxsi_test_support)
add_test(NAME unit.command_parts COMMAND test_command_parts)
