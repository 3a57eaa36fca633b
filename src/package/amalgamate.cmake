# Joins the library into OUTPUT_DIR/dotxsi.h and OUTPUT_DIR/dotxsi.c.
cmake_minimum_required(VERSION 3.21)

set(include_dirs ${PROJECT_DIR}/src ${PROJECT_DIR}/src/include
                 ${GENERATED_DIR} ${GENERATED_DIR}/include)

# Sets `found` to the project's file that an #include in `from` names, or to nothing.
function(resolve line from)
    string(REGEX MATCH "[\"<](.*)[\">]" name "${line}")
    set(name ${CMAKE_MATCH_1})
    get_filename_component(folder ${from} DIRECTORY)
    set(found "" PARENT_SCOPE)
    foreach(dir IN LISTS folder include_dirs)
        if(EXISTS ${dir}/${name})
            file(REAL_PATH ${dir}/${name} path)
            set(found ${path} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# Sets `text` to the file without the project's own #include lines. A header with a guard is
# written out once, ahead of its first user, where no #if can hide it. Any other is put in place.
function(expand path)
    file(READ ${path} content)
    string(REGEX REPLACE "\n#line [^\n]*" "" content "\n${content}")
    string(REGEX MATCHALL "\n# *include *(\"[^\"\n]+\"|<dotxsi/[^>\n]+>)" lines "${content}")
    foreach(line IN LISTS lines)
        resolve("${line}" ${path})
        if(NOT found)
            message(FATAL_ERROR "${path}: cannot find${line}")
        endif()
        file(READ ${found} included)
        set(text "")
        if(included MATCHES "#ifndef [A-Za-z0-9_]+_H(_INCLUDED)?\n# *define")
            write_once(${found})
        else()
            expand(${found})
        endif()
        string(REPLACE "${line}" "${text}" content "${content}")
    endforeach()
    set(text "${content}" PARENT_SCOPE)
endfunction()

function(write_once path)
    get_property(written GLOBAL PROPERTY "written ${path}")
    if(NOT written)
        set_property(GLOBAL PROPERTY "written ${path}" ON)
        expand(${path})
        get_filename_component(name ${path} NAME)
        file(APPEND ${output} "\n/* ---- ${name} ---- */${text}")
    endif()
endfunction()

file(READ ${PROJECT_DIR}/LICENSE licence)
set(banner "/* dotxsi ${VERSION}, joined from its sources. Do not edit.\n\n${licence}*/\n")

set(output ${OUTPUT_DIR}/dotxsi.h)
file(WRITE ${output} "${banner}")
file(REAL_PATH ${PROJECT_DIR}/src/include/dotxsi/dotxsi.h umbrella)
write_once(${umbrella})

set(output ${OUTPUT_DIR}/dotxsi.c)
file(WRITE ${output} "${banner}" [[
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif

/* Fused multiply-adds would make results differ between processors. GCC needs -std=c11 or
 * -ffp-contract=off instead. */
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
/* It warns of an unused inline function only when that is not in a header. */
#pragma clang diagnostic ignored "-Wunused-function"
#endif

#include "dotxsi.h"
]])
# input.c comes last, so that the macros of <windows.h> reach no other code.
list(FILTER SOURCES INCLUDE REGEX "\\.c$")
list(FILTER SOURCES EXCLUDE REGEX "/base/input\\.c$")
foreach(source IN LISTS SOURCES ITEMS ${PROJECT_DIR}/src/base/input.c)
    write_once(${source})
endforeach()
