/* Which of glTF's two kinds of image some bytes are. */
#ifndef DOTXSI_GLTF_IMAGE_TYPE_H
#define DOTXSI_GLTF_IMAGE_TYPE_H

#include <stddef.h>

/* "image/png", "image/jpeg" or NULL. It follows the file's structure to its end, so that one that
 * was cut off is refused, but does not decode the pixels. */
const char *dotxsi_image_type(const unsigned char *bytes, size_t size);

#endif
