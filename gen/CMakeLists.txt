# What the grammar compiler emits goes to the build tree.
set(DOTXSI_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated PARENT_SCOPE)
add_custom_target(dotxsi_generated)
