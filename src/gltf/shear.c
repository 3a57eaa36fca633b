/* Transforms that one glTF node cannot hold, as two that can.
 *
 * Under hierarchical scaling, a node with rotation R and scale S below an inherited scale P has
 * the matrix P^-1 R P S. So the outer node scales by P^-1, and the inner has R and P S: both can
 * be animated. A sheared matrix is split at rest, by its singular values, into U S and V. */
#include "gltf/export.h"

#include <dotxsi/fcurve.h>

#include <math.h>
#include <string.h>

/* Plotted scales waver in their last digits. */
static bool scale_is_uneven(const double scale[3])
{
    return fmax(fabs(scale[1] - scale[0]), fabs(scale[2] - scale[0])) > 2e-5 * fabs(scale[0]);
}

static void note_scale_at(dotxsi_gltf *gltf, const dotxsi_node *node, const dotxsi_action *action,
                          double frame)
{
    dotxsi_gltf_traits_of(gltf, node)->uneven |=
        scale_is_uneven(dotxsi_node_transform(gltf->scene, node, action, frame).scale);
}

/* True when the target is a scale that a child could inherit. */
static bool note_driven(dotxsi_gltf *gltf, const dotxsi_target *target)
{
    if (!target->node || target->channel == DOTXSI_CHANNEL_OTHER ||
        target->channel == DOTXSI_CHANNEL_VISIBILITY || target->channel == DOTXSI_CHANNEL_SHAPE)
        return false;
    dotxsi_gltf_traits_of(gltf, target->node)->driven = true;
    return target->channel == DOTXSI_CHANNEL_SCALE && target->node->first_child &&
           !gltf->is_version_1;
}

static void note_curve(dotxsi_gltf *gltf, const dotxsi_curve *curve)
{
    dotxsi_key key;

    if (note_driven(gltf, &curve->target))
        for (size_t i = 0; dotxsi_fcurve_get_key(curve->fcurve, i, &key); i++)
            note_scale_at(gltf, curve->target.node, curve->action, key.frame);
}

void dotxsi_gltf_stretch(const double chain_scale[3], double stretch[3])
{
    double largest = fmax(fabs(chain_scale[0]), fmax(fabs(chain_scale[1]), fabs(chain_scale[2])));

    for (int i = 0; i < 3; i++) {
        double share = chain_scale[i] / largest;
        stretch[i] = fabs(share) > 1e-20 ? share : 1;
    }
}

static void inherit_stretch(dotxsi_gltf *gltf, const dotxsi_node *node)
{
    dotxsi_gltf_traits *traits = dotxsi_gltf_traits_of(gltf, node);
    double chain[3] = {1, 1, 1};

    if (node->parent && node->hierarchical_scaling) {
        const dotxsi_gltf_traits *above = dotxsi_gltf_traits_of(gltf, node->parent);
        traits->stretched = above->stretched || above->uneven;
        for (int i = 0; traits->stretched && i < 3; i++)
            chain[i] = above->stretch[i] * node->parent->transform.scale[i];
    }
    dotxsi_gltf_stretch(chain, traits->stretch);
    traits->uneven |= scale_is_uneven(node->transform.scale);
}

void dotxsi_gltf_find_traits(dotxsi_gltf *gltf)
{
    const dotxsi_scene *scene = gltf->scene;

    gltf->traits = dotxsi_arena_zeroed(&gltf->arena, scene->node_count, sizeof *gltf->traits);
    for (size_t i = 0; i < scene->curve_count; i++)
        note_curve(gltf, &scene->curves[i]);
    for (size_t i = 0; i < scene->action_count; i++) {
        const dotxsi_action *action = &scene->actions[i];
        for (size_t j = 0; j < action->static_value_count; j++)
            if (note_driven(gltf, &action->static_values[j].target))
                note_scale_at(gltf, action->static_values[j].target.node, action, action->start);
    }
    for (size_t i = 0; i < scene->node_count; i++) {
        gltf->traits[i].mesh = gltf->traits[i].joint = DOTXSI_GLB_NONE;
        inherit_stretch(gltf, &scene->nodes[i]);
    }
}

static void turn_axis_pair(double *a, double *b, double angle)
{
    for (int i = 0; i < 3; i++) {
        double old = a[i];
        a[i] = cos(angle) * old + sin(angle) * b[i];
        b[i] = cos(angle) * b[i] - sin(angle) * old;
    }
}

/* Jacobi's method: turns pairs of axes until all are at right angles. */
static void split_sheared_matrix(dotxsi_matrix matrix, dotxsi_transform parts[2])
{
    dotxsi_matrix turn = dotxsi_transform_matrix(&DOTXSI_GLTF_UNMOVED);

    for (size_t step = 0; step < 24; step++) {
        size_t first = 4 * (step % 3), second = 4 * ((step + 1) % 3);
        double *a = &matrix.m[first], *b = &matrix.m[second], across = 0, excess = 0;
        for (int i = 0; i < 3; i++) {
            across += 2 * a[i] * b[i];
            excess += a[i] * a[i] - b[i] * b[i];
        }
        double angle = atan2(excess < 0 ? -across : across, fabs(excess)) / 2;
        if (isnan(angle))
            break;
        turn_axis_pair(a, b, angle);
        turn_axis_pair(&turn.m[first], &turn.m[second], angle);
    }
    (void)dotxsi_matrix_decompose(&matrix, &parts[0]);
    (void)dotxsi_matrix_invert(&turn, &turn);
    (void)dotxsi_matrix_decompose(&turn, &parts[1]);
    memcpy(parts[1].scale, DOTXSI_GLTF_UNMOVED.scale, sizeof DOTXSI_GLTF_UNMOVED.scale);
}

bool dotxsi_gltf_rest_transforms(dotxsi_gltf *gltf, const dotxsi_node *node,
                                 dotxsi_transform parts[2])
{
    const dotxsi_gltf_traits *traits = dotxsi_gltf_traits_of(gltf, node);

    parts[0] = parts[1] = node->transform;
    if (traits->stretched) {
        memcpy(parts[0].rotation, DOTXSI_GLTF_UNMOVED.rotation,
               sizeof DOTXSI_GLTF_UNMOVED.rotation);
        for (int i = 0; i < 3; i++) {
            parts[0].scale[i] = 1 / traits->stretch[i];
            parts[1].scale[i] *= traits->stretch[i];
            parts[1].translation[i] = 0;
        }
        return true;
    }
    /* Keys replace the matrix, and its shear with it. */
    if (traits->driven || dotxsi_matrix_decompose(&node->matrix, &parts[1]))
        return false;
    split_sheared_matrix(node->matrix, parts);
    return true;
}
