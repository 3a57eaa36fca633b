/* The sound part of a generated file. */
#ifndef DOTXSI_GENERATE_RANDOM_SCENE_H
#define DOTXSI_GENERATE_RANDOM_SCENE_H

#include <dotxsi/generate.h>

#include "generate/draft.h"

/* Adds to whatever the file has, until it comes to about `size` bytes. It is then settled. */
void dotxsi_add_random_scene(dotxsi_drafting *file, dotxsi_content content, uint64_t size);

#endif
