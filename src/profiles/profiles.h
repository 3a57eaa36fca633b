/* The library's own profiles. To add one, write its file and name it here and in inspection.c. */
#ifndef DOTXSI_PROFILES_PROFILES_H
#define DOTXSI_PROFILES_PROFILES_H

#include <dotxsi/dotxsi.h>

#include "base/real_text.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

extern const dotxsi_profile dotxsi_battlezone2_profile, dotxsi_jedi_academy_profile;

/* Exporters round to six decimals, after working in single precision. */
static inline bool dotxsi_roughly(double value, double expected)
{
    return fabs(value - expected) <= 1e-3;
}

static inline bool dotxsi_has_scale(const dotxsi_node *node, double expected)
{
    const double *scale = node->transform.scale;
    return dotxsi_roughly(scale[0], expected) && dotxsi_roughly(scale[1], expected) &&
           dotxsi_roughly(scale[2], expected);
}

static inline bool dotxsi_is_untransformed(const dotxsi_node *node)
{
    const double *place = node->transform.translation;
    return dotxsi_has_scale(node, 1) &&
           dotxsi_roughly(fabs(place[0]) + fabs(place[1]) + fabs(place[2]), 0) &&
           dotxsi_roughly(fabs(node->euler[0]) + fabs(node->euler[1]) + fabs(node->euler[2]), 0);
}

static inline size_t dotxsi_triangle_count(const dotxsi_mesh *mesh)
{
    size_t count = 0;

    for (size_t i = 0; i < mesh->face_count; i++)
        count += mesh->faces[i].corner_count > 2 ? mesh->faces[i].corner_count - 2 : 0;
    return count;
}

/* For a message: three decimals at most; and a count with its thousands apart, as in 1,340. */
static inline dotxsi_real_text dotxsi_figure(double value)
{
    return dotxsi_real(fabs(value) < 1e12 ? round(value * 1000) / 1000 : value);
}

dotxsi_real_text dotxsi_grouped(size_t count);

/* Reports under `rule` unless there is one root. Returns the first, or NULL. */
const dotxsi_node *dotxsi_demand_one_root(dotxsi_inspection *inspection, size_t rule);

/* How many vertices have more than `limit` influences, and the most that any has. */
size_t dotxsi_count_above(const uint32_t *influences, size_t count, uint32_t limit, uint32_t *most);

/* The least and the greatest value among a curve's keys. */
void dotxsi_key_range(const dotxsi_curve *curve, double *least, double *most);

#endif
