/* The mesh of generated scenes, in each of the format's three generations. A torus is closed, has
 * exact normals and can have any number of vertices. */
#ifndef DOTXSI_GENERATE_TORUS_H
#define DOTXSI_GENERATE_TORUS_H

#include "generate/draft.h"

#define DOTXSI_FEWEST_SEGMENTS 4

typedef struct dotxsi_torus {
    size_t rings, sides;
    size_t polygon_rings; /* these have quadrilaterals, and the others triangles */
    bool uvs, colors;
    size_t shape_keys;
    const char *materials[2]; /* of the polygons and of the triangles; not used in 1.x */
} dotxsi_torus;

void dotxsi_add_torus(dotxsi_drafting *file, dotxsi_draft *node, const dotxsi_torus *torus);

/* Of an angle in whole turns, from -1 on. The C library's own differs between platforms. */
double dotxsi_sine_of_turns(double turns);

static inline double dotxsi_cosine_of_turns(double turns)
{
    return dotxsi_sine_of_turns(turns + 0.25);
}

#endif
