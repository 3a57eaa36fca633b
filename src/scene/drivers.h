/* What drives each number of a node, so that the evaluator need not search. */
#ifndef DOTXSI_SCENE_DRIVERS_H
#define DOTXSI_SCENE_DRIVERS_H

#include <dotxsi/scene.h>

/* A curve, a static value or neither. */
typedef struct dotxsi_driver {
    const dotxsi_curve *curve;
    const double *value;
} dotxsi_driver;

/* Those of one node, in the scene's own animation or in one action. A quaternion and a matrix have
 * only their first curve here. */
typedef struct dotxsi_drivers {
    const dotxsi_node *node;
    dotxsi_driver translation[3], rotation[3], scale[3], visibility, quaternion, matrix;
} dotxsi_drivers;

/* The node's own drivers, overridden by the action's. False when it has none. */
bool dotxsi_drivers_of(const dotxsi_node *node, const dotxsi_action *action,
                       dotxsi_drivers *drivers);

#endif
