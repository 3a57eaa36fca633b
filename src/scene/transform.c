/* The arithmetic of matrices and rotations. */
#include "scene/rotation.h"

#include "base/geometry.h"

#include <math.h>
#include <string.h>

/* Files have six decimals, so the axes of a pure rotation are only nearly at right angles. */
static const double shear_tolerance = 1e-4;

/* Returns the length. A vector whose length is 0, or too large to hold, is zeroed. */
static double make_unit(double *vector, int size)
{
    double length = sqrt(dotxsi_dot_product(vector, vector, size));
    bool usable = length > 0 && isfinite(length);

    for (int i = 0; i < size; i++)
        vector[i] = usable ? vector[i] / length : 0;
    return usable ? length : 0;
}

static void make_unit_rotation(double rotation[4])
{
    if (make_unit(rotation, 4) == 0)
        rotation[3] = 1;
}

/* Turns `rotation` further by `angle`, about an axis of the space around it. */
static void turn_about_axis(double rotation[4], int axis, double angle)
{
    double sine = sin(angle / 2), cosine = cos(angle / 2), old[4];
    int next = (axis + 1) % 3, last = (axis + 2) % 3;

    memcpy(old, rotation, sizeof old);
    rotation[axis] = cosine * old[axis] + sine * old[3];
    rotation[next] = cosine * old[next] - sine * old[last];
    rotation[last] = cosine * old[last] + sine * old[next];
    rotation[3] = cosine * old[3] - sine * old[axis];
}

void dotxsi_rotation_from_euler(const double angles[3], const char *order, double rotation[4])
{
    memcpy(rotation, DOTXSI_IDENTITY_TRANSFORM.rotation, 4 * sizeof *rotation);
    for (int i = 0; i < 3; i++)
        turn_about_axis(rotation, order[i] - 'X', angles[order[i] - 'X']);
}

void dotxsi_rotation_to_euler(const double rotation[4], double angles[3])
{
    dotxsi_transform turn = DOTXSI_IDENTITY_TRANSFORM;

    memcpy(turn.rotation, rotation, sizeof turn.rotation);
    dotxsi_matrix matrix = dotxsi_transform_matrix(&turn);
    const double *m = matrix.m;
    double cos_y = hypot(m[0], m[1]);
    /* At a quarter turn about Y, X and Z turn about one line, and X takes all of it. */
    bool locked = cos_y < 1e-8;

    angles[0] = locked ? atan2(-m[9], m[5]) : atan2(m[6], m[10]);
    angles[1] = atan2(-m[2], cos_y);
    angles[2] = locked ? 0 : atan2(m[1], m[0]);
}

void dotxsi_rotation_blend(const double from[4], const double to[4], double fraction,
                           double rotation[4])
{
    double a[4], b[4], near = 1 - fraction, far = fraction;

    make_unit_rotation(memcpy(a, from, sizeof a));
    make_unit_rotation(memcpy(b, to, sizeof b));
    double cosine = dotxsi_dot_product(a, b, 4);
    if (fabs(cosine) < 1 - 1e-12) {
        double angle = acos(fabs(cosine));
        near = sin(near * angle);
        far = sin(far * angle);
    }
    for (int i = 0; i < 4; i++)
        rotation[i] = near * a[i] + (cosine < 0 ? -far : far) * b[i];
    make_unit_rotation(rotation);
}

/* `axes` are of unit length, at right angles and right-handed. */
static void rotation_from_axes(double axes[3][3], double rotation[4])
{
    int i = axes[1][1] > axes[0][0] ? 1 : 0;
    double trace = axes[0][0] + axes[1][1] + axes[2][2];

    i = axes[2][2] > axes[i][i] ? 2 : i;
    int j = (i + 1) % 3, k = (i + 2) % 3;
    /* Either is the quaternion times one of its own components; the larger keeps more digits. */
    if (trace > 0) {
        rotation[i] = axes[j][k] - axes[k][j];
        rotation[j] = axes[k][i] - axes[i][k];
        rotation[k] = axes[i][j] - axes[j][i];
        rotation[3] = 1 + trace;
    } else {
        rotation[i] = 1 + 2 * axes[i][i] - trace;
        rotation[j] = axes[i][j] + axes[j][i];
        rotation[k] = axes[i][k] + axes[k][i];
        rotation[3] = axes[j][k] - axes[k][j];
    }
    make_unit_rotation(rotation);
}

/* Of three unit or zero axes, keeps `first` and rebuilds the others at right angles to it, as near
 * as can be to what they were. */
static void square_axes(double axes[3][3], int first)
{
    double *a = axes[first], *b = axes[(first + 1) % 3], *c = axes[(first + 2) % 3];

    if (make_unit(a, 3) == 0)
        a[first] = 1;
    if (dotxsi_dot_product(b, b, 3) == 0)
        dotxsi_cross_product(c, a, b);
    dotxsi_cross_product(a, b, c);
    for (int tried = 1; make_unit(c, 3) < 1e-9; tried++) {
        double any[3] = {0};
        any[(first + tried) % 3] = 1;
        dotxsi_cross_product(a, any, c);
    }
    dotxsi_cross_product(c, a, b);
}

dotxsi_transform dotxsi_look_at(const double position[3], const double interest[3], double roll)
{
    dotxsi_transform view = DOTXSI_IDENTITY_TRANSFORM;
    double axes[3][3] = {{0}, {0, 1, 0}}, upright[2][3];

    for (int i = 0; i < 3; i++) {
        view.translation[i] = position[i];
        axes[2][i] = position[i] - interest[i];
    }
    square_axes(axes, 2);
    memcpy(upright, axes, sizeof upright);
    for (int i = 0; i < 3; i++) {
        axes[0][i] = cos(roll) * upright[0][i] + sin(roll) * upright[1][i];
        axes[1][i] = cos(roll) * upright[1][i] - sin(roll) * upright[0][i];
    }
    rotation_from_axes(axes, view.rotation);
    return view;
}

dotxsi_matrix dotxsi_transform_matrix(const dotxsi_transform *transform)
{
    const double *q = transform->rotation;
    dotxsi_matrix matrix = DOTXSI_IDENTITY_MATRIX;

    for (size_t i = 0; i < 3; i++) {
        size_t j = (i + 1) % 3, k = (i + 2) % 3;
        double *axis = &matrix.m[4 * i], scale = transform->scale[i];
        axis[i] = scale * (1 - 2 * (q[j] * q[j] + q[k] * q[k]));
        axis[j] = scale * 2 * (q[i] * q[j] + q[k] * q[3]);
        axis[k] = scale * 2 * (q[i] * q[k] - q[j] * q[3]);
        matrix.m[12 + i] = transform->translation[i];
    }
    return matrix;
}

/* What the matrix does to a direction. */
static void apply_to_direction(const dotxsi_matrix *matrix, const double *vector, double *result)
{
    const double *m = matrix->m;
    double x = vector[0], y = vector[1], z = vector[2];

    for (int i = 0; i < 3; i++)
        result[i] = x * m[i] + y * m[4 + i] + z * m[8 + i];
}

void dotxsi_matrix_apply(const dotxsi_matrix *matrix, const double point[3], double result[3])
{
    apply_to_direction(matrix, point, result);
    for (int i = 0; i < 3; i++)
        result[i] += matrix->m[12 + i];
}

dotxsi_matrix dotxsi_matrix_multiply(const dotxsi_matrix *outer, const dotxsi_matrix *inner)
{
    dotxsi_matrix product = DOTXSI_IDENTITY_MATRIX;

    for (int at = 0; at < 12; at += 4)
        apply_to_direction(outer, &inner->m[at], &product.m[at]);
    dotxsi_matrix_apply(outer, &inner->m[12], &product.m[12]);
    return product;
}

bool dotxsi_matrix_invert(const dotxsi_matrix *matrix, dotxsi_matrix *inverse)
{
    dotxsi_matrix result = DOTXSI_IDENTITY_MATRIX;
    bool finite = true;

    for (size_t i = 0; i < 3; i++) {
        double normal[3];
        dotxsi_cross_product(&matrix->m[4 * ((i + 1) % 3)], &matrix->m[4 * ((i + 2) % 3)], normal);
        double determinant = dotxsi_dot_product(normal, &matrix->m[4 * i], 3);
        for (size_t j = 0; j < 3; j++)
            result.m[4 * j + i] = normal[j] / determinant;
        result.m[12 + i] = -dotxsi_dot_product(normal, &matrix->m[12], 3) / determinant;
    }
    for (int i = 0; i < 16; i++)
        finite &= isfinite(result.m[i]) != 0;
    *inverse = finite ? result : DOTXSI_IDENTITY_MATRIX;
    return finite;
}

bool dotxsi_matrix_decompose(const dotxsi_matrix *matrix, dotxsi_transform *transform)
{
    double axes[3][3], square[3][3], normal[3], *scale = transform->scale;
    int longest = 0;
    bool exact = true;

    memcpy(transform->translation, &matrix->m[12], sizeof transform->translation);
    for (size_t i = 0; i < 3; i++) {
        scale[i] = make_unit(memcpy(axes[i], &matrix->m[4 * i], sizeof axes[i]), 3);
        longest = scale[i] > scale[longest] ? (int)i : longest;
    }
    /* Nothing says which axis was mirrored, and turning all three favours none. */
    dotxsi_cross_product(axes[0], axes[1], normal);
    double sign = dotxsi_dot_product(normal, axes[2], 3) < 0 ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        scale[i] *= sign;
        for (int j = 0; j < 3; j++)
            square[i][j] = axes[i][j] *= sign;
    }
    square_axes(square, longest);
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            exact &= scale[i] == 0 || fabs(square[i][j] - axes[i][j]) <= shear_tolerance;
    rotation_from_axes(square, transform->rotation);
    return exact;
}
