add_subdirectory(example-port)
