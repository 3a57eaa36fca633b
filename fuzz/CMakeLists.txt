if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/mutator/CMakeLists.txt)
    add_subdirectory(mutator)
endif()
if(NOT BUILD_TESTING)
    return()
endif()

# Built by AFL++'s compiler these are its targets; built by any other they replay files.
add_library(dotxsi_fuzz_driver STATIC driver.c harness.c touch_scene.c)
target_include_directories(dotxsi_fuzz_driver PUBLIC .)
target_link_libraries(dotxsi_fuzz_driver PUBLIC dotxsi_internal)
add_custom_target(dotxsi_harnesses)

file(GLOB cases CONFIGURE_DEPENDS ../tests/cases/*.xsi)
set(scenes 1.1 3.6 6.0)
list(TRANSFORM scenes REPLACE ".+" "${PROJECT_SOURCE_DIR}/corpus/valid/scenes/ship-\\0.xsi")
file(GLOB harnesses CONFIGURE_DEPENDS harnesses/*.c)
foreach(source IN LISTS harnesses)
    get_filename_component(name ${source} NAME_WE)
    if(name STREQUAL grammar AND NOT TARGET dotxsi_gen_core)
        continue()
    endif()
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE dotxsi_fuzz_driver
                          $<$<STREQUAL:${name},grammar>:dotxsi_gen_core>)
    add_dependencies(dotxsi_harnesses fuzz_${name})

    file(GLOB own_seeds CONFIGURE_DEPENDS seeds/${name}/*)
    if(own_seeds)
        add_test(NAME sweep.${name} COMMAND fuzz_${name} --sweep ${own_seeds})
    else()
        add_test(NAME sweep.${name} COMMAND fuzz_${name} --sweep ${scenes}
                 ${PROJECT_SOURCE_DIR}/tests/cases/clean-1.1.xsi
                 ${PROJECT_SOURCE_DIR}/tests/cases/clean-3.5.xsi)
    endif()
    # Any input is fair for any harness, so each replays what all of them have found.
    file(GLOB regressions CONFIGURE_DEPENDS regressions/*)
    add_test(NAME regressions.${name} COMMAND fuzz_${name} ${regressions} ${cases})
endforeach()
