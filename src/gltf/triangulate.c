/* Ear clipping. Cutting an ear changes only whether its two neighbours are ears, so each corner is
 * tested a few times. A test looks for a reflex corner inside the ear, in a k-d tree. */
#include "gltf/triangulate.h"

#include "base/geometry.h"

#include <math.h>
#include <stdlib.h>

/* Bounds the search, and so the time, whatever the outline. */
#define EAR_STEPS_PER_CORNER 1000

typedef struct dotxsi_ear_corner {
    double at[2];
    uint32_t before, after;
    uint32_t queued; /* where its latest entry in the queue is */
    bool cut;
} ear_corner;

/* The middle obstacle of a range is the root of that range's tree, and has its bounds. */
typedef struct dotxsi_ear_obstacle {
    double at[2], low[2], high[2];
    uint32_t corner;
    bool gone, all_gone; /* it, and its whole tree, no longer has a reflex corner */
} ear_obstacle;

typedef struct ear_search {
    dotxsi_triangulator *memory;
    ear_corner *corners;
    uint32_t left, current; /* how many corners remain, and one of them */
    int64_t steps;
    const double *ear[3];
    double low[2], high[2];
} ear_search;

static const double *polygon_point(const dotxsi_polygon *polygon, uint32_t corner)
{
    return polygon->positions + polygon->vertices[corner] * polygon->stride;
}

void dotxsi_polygon_normal(const dotxsi_polygon *polygon, double normal[3])
{
    const double *origin = polygon_point(polygon, 0);

    normal[0] = normal[1] = normal[2] = 0;
    for (uint32_t corner = 2; corner < polygon->count; corner++) {
        double part[3];
        dotxsi_triangle_normal(origin, polygon_point(polygon, corner - 1),
                               polygon_point(polygon, corner), part);
        for (int axis = 0; axis < 3; axis++)
            normal[axis] += part[axis];
    }
}

/* Drops the axis nearest the normal, so that the outline runs counter-clockwise. */
static void flatten_polygon(const dotxsi_polygon *polygon, ear_corner *corners)
{
    double normal[3];

    dotxsi_polygon_normal(polygon, normal);
    int axis = fabs(normal[1]) > fabs(normal[0]) ? 1 : 0;
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    int x = (axis + (normal[axis] < 0 ? 2 : 1)) % 3, y = 3 - axis - x;
    for (uint32_t i = 0, last = polygon->count - 1; i <= last; i++) {
        const double *point = polygon_point(polygon, i);
        corners[i] = (ear_corner){
            .at = {point[x], point[y]}, .before = i ? i - 1 : last, .after = i < last ? i + 1 : 0};
    }
}

/* Positive when c is to the left of the line from a to b. */
static double side_of_line(const double *a, const double *b, const double *c)
{
    double one = (b[0] - a[0]) * (c[1] - a[1]), other = (b[1] - a[1]) * (c[0] - a[0]);

    /* Points in a row must stay so in spite of rounding. */
    return fabs(one - other) > 1e-12 * fabs(one) ? one - other : 0;
}

static double turn_at_corner(const ear_corner *corners, uint32_t index)
{
    const ear_corner *corner = &corners[index];
    return side_of_line(corners[corner->before].at, corner->at, corners[corner->after].at);
}

static int order_by_x(const void *left, const void *right)
{
    double a = ((const ear_obstacle *)left)->at[0], b = ((const ear_obstacle *)right)->at[0];
    return (a > b) - (a < b);
}

static int order_by_y(const void *left, const void *right)
{
    double a = ((const ear_obstacle *)left)->at[1], b = ((const ear_obstacle *)right)->at[1];
    return (a > b) - (a < b);
}

/* Each level halves the range, so the recursion here and below is at most 32 deep. */
static void plant_obstacles(ear_obstacle *range, size_t count, int sorted_axis)
{
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    size_t middle = count / 2;

    if (!count)
        return;
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = range[i].at[axis] < low[axis] ? range[i].at[axis] : low[axis];
            high[axis] = range[i].at[axis] > high[axis] ? range[i].at[axis] : high[axis];
        }
    int widest = high[1] - low[1] > high[0] - low[0];
    if (widest != sorted_axis)
        qsort(range, count, sizeof *range, widest ? order_by_y : order_by_x);
    for (int axis = 0; axis < 2; axis++) {
        range[middle].low[axis] = low[axis];
        range[middle].high[axis] = high[axis];
    }
    plant_obstacles(range, middle, widest);
    plant_obstacles(range + middle + 1, count - middle - 1, widest);
}

static bool box_meets_ear(const ear_search *search, const double *low, const double *high)
{
    for (int axis = 0; axis < 2; axis++)
        if (low[axis] > search->high[axis] || high[axis] < search->low[axis])
            return false;
    for (int i = 0; i < 3; i++) {
        const double *a = search->ear[i], *b = search->ear[(i + 1) % 3];
        double innermost[2] = {b[1] > a[1] ? low[0] : high[0], b[0] > a[0] ? high[1] : low[1]};
        if (side_of_line(a, b, innermost) < 0)
            return false;
    }
    return true;
}

/* An outline touches itself where it is bridged to a hole, and that is no obstacle. */
static bool point_is_in_ear(const ear_search *search, const double *point)
{
    for (int i = 0; i < 3; i++)
        if (point[0] == search->ear[i][0] && point[1] == search->ear[i][1])
            return false;
    return box_meets_ear(search, point, point);
}

static bool ear_is_blocked(ear_search *search, ear_obstacle *range, size_t count)
{
    if (!count)
        return false;
    size_t before = count / 2, after = count - before - 1;
    ear_obstacle *root = &range[before];
    search->steps--;
    if (root->all_gone || !box_meets_ear(search, root->low, root->high))
        return false;
    root->gone = root->gone || search->corners[root->corner].cut ||
                 turn_at_corner(search->corners, root->corner) > 0;
    if ((!root->gone && point_is_in_ear(search, root->at)) ||
        ear_is_blocked(search, range, before) || ear_is_blocked(search, root + 1, after))
        return true;
    root->all_gone = root->gone && (!before || range[before / 2].all_gone) &&
                     (!after || root[1 + after / 2].all_gone);
    return false;
}

static bool corner_is_ear(ear_search *search, uint32_t index)
{
    const ear_corner *corner = &search->corners[index];
    const double *a = search->corners[corner->before].at, *b = corner->at;
    const double *c = search->corners[corner->after].at;
    double turn = side_of_line(a, b, c);

    search->steps--;
    /* A repeated point or a spike goes at no cost. A point along an edge stays, for the sake of
     * the neighbouring face. */
    if (turn <= 0)
        return turn == 0 && (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]) <= 0;
    search->ear[0] = a;
    search->ear[1] = b;
    search->ear[2] = c;
    for (int axis = 0; axis < 2; axis++) {
        search->low[axis] = fmin(a[axis], fmin(b[axis], c[axis]));
        search->high[axis] = fmax(a[axis], fmax(b[axis], c[axis]));
    }
    return !ear_is_blocked(search, search->memory->obstacles.items,
                           search->memory->obstacles.count);
}

static void queue_corner(ear_search *search, uint32_t index)
{
    search->corners[index].queued = (uint32_t)search->memory->queue.count;
    DOTXSI_PUSH(search->memory->heap, search->memory->queue, index);
}

static void cut_corner(ear_search *search, uint32_t index)
{
    ear_corner *corner = &search->corners[index];
    uint32_t *triangle = search->memory->triangles.items + search->memory->triangles.count;

    triangle[0] = corner->before;
    triangle[1] = index;
    triangle[2] = search->current = corner->after;
    search->memory->triangles.count += 3;
    search->corners[corner->before].after = corner->after;
    search->corners[corner->after].before = corner->before;
    corner->cut = true;
    search->left--;
}

/* A cut sends both neighbours to the back of the queue, which keeps the triangles small. */
static void cut_ears(ear_search *search)
{
    dotxsi_triangulator *memory = search->memory;

    memory->queue.count = 0;
    for (uint32_t i = 0, at = search->current; i < search->left; i++) {
        queue_corner(search, at);
        at = search->corners[at].after;
    }
    for (size_t i = 0; i < memory->queue.count && search->left > 2 && search->steps > 0; i++) {
        uint32_t index = memory->queue.items[i];
        if (search->corners[index].queued != i || !corner_is_ear(search, index))
            continue;
        cut_corner(search, index);
        queue_corner(search, search->corners[index].before);
        queue_corner(search, search->corners[index].after);
    }
}

static void find_obstacles(ear_search *search)
{
    dotxsi_triangulator *memory = search->memory;

    memory->obstacles.count = 0;
    for (uint32_t i = 0; i < search->left; i++) {
        const double *at = search->corners[i].at;
        if (turn_at_corner(search->corners, i) <= 0)
            DOTXSI_PUSH(memory->heap, memory->obstacles,
                        (ear_obstacle){.at = {at[0], at[1]}, .corner = i});
    }
    plant_obstacles(memory->obstacles.items, memory->obstacles.count, -1);
}

bool dotxsi_triangulate(dotxsi_triangulator *triangulator, const dotxsi_polygon *polygon)
{
    DOTXSI_RESERVE(triangulator->heap, triangulator->triangles, 3 * (size_t)polygon->count);
    DOTXSI_RESERVE(triangulator->heap, triangulator->corners, polygon->count);
    ear_search search = {.memory = triangulator,
                         .corners = triangulator->corners.items,
                         .left = polygon->count,
                         .current = 1,
                         .steps = (int64_t)polygon->count * EAR_STEPS_PER_CORNER};
    bool sound = true;

    triangulator->triangles.count = 0;
    flatten_polygon(polygon, search.corners);
    find_obstacles(&search);
    for (uint32_t before = 0; triangulator->obstacles.count && before != search.left;) {
        before = search.left;
        cut_ears(&search);
    }
    /* What remains is convex, or has no ear. */
    while (search.left > 2) {
        sound &= search.steps > 0 && turn_at_corner(search.corners, search.current) >= 0;
        cut_corner(&search, search.current);
    }
    return sound;
}
