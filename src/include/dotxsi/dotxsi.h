/* libdotxsi: reads, validates and writes Softimage's dotXSI scene format.
 *
 * The library has no global state, and never prints, exits or aborts. docs/api.md is the guide. */
#ifndef DOTXSI_DOTXSI_H
#define DOTXSI_DOTXSI_H

#include <dotxsi/builder.h>
#include <dotxsi/core.h>
#include <dotxsi/diagnostics.h>
#include <dotxsi/document.h>
#include <dotxsi/fcurve.h>
#include <dotxsi/generate.h>
#include <dotxsi/gltf.h>
#include <dotxsi/grammar.h>
#include <dotxsi/input.h>
#include <dotxsi/members.h>
#include <dotxsi/profile.h>
#include <dotxsi/repair.h>
#include <dotxsi/scene.h>
#include <dotxsi/templates.h>
#include <dotxsi/write.h>

#endif
