/* Random transforms and animation, in the templates of the file's version. */
#ifndef DOTXSI_GENERATE_MOTION_H
#define DOTXSI_GENERATE_MOTION_H

#include "generate/draft.h"

void dotxsi_add_random_transform(dotxsi_drafting *file, dotxsi_draft *node);

/* Adds up to `channels` curves or tracks of `keys` keys. Curves stand below the node. Tracks go
 * into `set`, an AnimationSet, as one new child. */
void dotxsi_animate_node(dotxsi_drafting *file, dotxsi_draft *node, dotxsi_draft *set,
                         size_t channels, size_t keys);

#endif
