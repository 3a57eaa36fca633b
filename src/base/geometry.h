/* Products of vectors that are arrays of doubles. */
#ifndef DOTXSI_BASE_GEOMETRY_H
#define DOTXSI_BASE_GEOMETRY_H

static inline double dotxsi_dot_product(const double *a, const double *b, int size)
{
    double sum = 0;

    for (int i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

/* `result` is neither of the others. */
static inline void dotxsi_cross_product(const double a[3], const double b[3], double result[3])
{
    result[0] = a[1] * b[2] - a[2] * b[1];
    result[1] = a[2] * b[0] - a[0] * b[2];
    result[2] = a[0] * b[1] - a[1] * b[0];
}

/* Towards the side from which the corners run counter-clockwise, and as long as twice the area. */
static inline void dotxsi_triangle_normal(const double a[3], const double b[3], const double c[3],
                                          double normal[3])
{
    dotxsi_cross_product((const double[]){b[0] - a[0], b[1] - a[1], b[2] - a[2]},
                         (const double[]){c[0] - a[0], c[1] - a[1], c[2] - a[2]}, normal);
}

#endif
