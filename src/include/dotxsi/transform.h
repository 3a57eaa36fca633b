/* Matrices and transforms, in one convention whatever the file's version. */
#ifndef DOTXSI_TRANSFORM_H
#define DOTXSI_TRANSFORM_H

#include <dotxsi/core.h>

/* An affine transform. m[0..2], m[4..6] and m[8..10] are the images of the X, Y and Z axes, and
 * m[12..14] is the translation: the order of the file, of OpenGL and of glTF. */
typedef struct dotxsi_matrix {
    double m[16];
} dotxsi_matrix;

/* A point is scaled, then rotated, then translated. */
typedef struct dotxsi_transform {
    double translation[3];
    double rotation[4]; /* a unit quaternion x, y, z, w that turns p into q p q*, as in glTF */
    double scale[3];
} dotxsi_transform;

/* None of these allocates or keeps a pointer. */
DOTXSI_API dotxsi_matrix dotxsi_transform_matrix(const dotxsi_transform *transform);

/* The matrix that applies `inner` and then `outer`: a child's world matrix is
 * dotxsi_matrix_multiply(&parent_world, &local). */
DOTXSI_API dotxsi_matrix dotxsi_matrix_multiply(const dotxsi_matrix *outer,
                                                const dotxsi_matrix *inner);

/* False for a singular matrix, and *inverse is then the identity. The two may be the same. */
DOTXSI_API bool dotxsi_matrix_invert(const dotxsi_matrix *matrix, dotxsi_matrix *inverse);

/* Where the matrix takes a point. `result` may be `point`. */
DOTXSI_API void dotxsi_matrix_apply(const dotxsi_matrix *matrix, const double point[3],
                                    double result[3]);

/* Splits a matrix. A mirror gets a negative scale, and an axis of no length a scale of 0. False
 * when the matrix shears by more than 1e-4 of an axis: *transform is then only near it. */
DOTXSI_API bool dotxsi_matrix_decompose(const dotxsi_matrix *matrix, dotxsi_transform *transform);

#endif
