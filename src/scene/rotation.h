/* Rotations. A quaternion is x, y, z, w, as in dotxsi_transform. */
#ifndef DOTXSI_SCENE_ROTATION_H
#define DOTXSI_SCENE_ROTATION_H

#include <dotxsi/transform.h>

#define DOTXSI_DEGREE (3.14159265358979323846 / 180)

#define DOTXSI_IDENTITY_MATRIX ((dotxsi_matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})
#define DOTXSI_IDENTITY_TRANSFORM ((dotxsi_transform){.rotation[3] = 1, .scale = {1, 1, 1}})

/* `angles` are radians about X, Y and Z. `order`, such as "XYZ", names first what applies first. */
void dotxsi_rotation_from_euler(const double angles[3], const char *order, double rotation[4]);

/* The angles for the order "XYZ". */
void dotxsi_rotation_to_euler(const double rotation[4], double angles[3]);

/* By the shortest arc. `from` and `to` may have any length; with none, one is no rotation. */
void dotxsi_rotation_blend(const double from[4], const double to[4], double fraction,
                           double rotation[4]);

/* Stands at `position`, with -Z towards `interest` and Y upwards, then turned by `roll` about Z. */
dotxsi_transform dotxsi_look_at(const double position[3], const double interest[3], double roll);

#endif
