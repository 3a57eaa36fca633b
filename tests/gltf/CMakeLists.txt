# The tests of `dotxsi convert`. Khronos's validator is not a Debian package, so it is fetched only
# on request: cmake --build build --target gltf_validator
configure_file(package.json package.json COPYONLY)
add_custom_target(gltf_validator
                  COMMAND npm install --prefix . --no-package-lock --ignore-scripts --no-audit --no-fund)

set(environment DOTXSI=${DOTXSI_TEST_PROGRAM} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli
                NODE_PATH=${CMAKE_CURRENT_BINARY_DIR}/node_modules)
foreach(name geometry motion command truth khronos khronos_shared)
    add_test(NAME gltf.${name}
             COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
    set_tests_properties(gltf.${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endforeach()
