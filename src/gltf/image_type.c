#include "gltf/image_type.h"

#include <stdbool.h>
#include <string.h>

static size_t big_endian_at(const unsigned char *bytes, int width)
{
    size_t value = 0;

    for (int i = 0; i < width; i++)
        value = value << 8 | bytes[i];
    return value;
}

static bool is_png_header(const unsigned char *header)
{
    /* For each colour type, the sum of the bit depths that it allows. */
    static const unsigned char depths[] = {31, 0, 24, 15, 24, 0, 24};
    unsigned depth = header[8], type = header[9];

    return big_endian_at(header, 4) && big_endian_at(header + 4, 4) && type < sizeof depths &&
           (depths[type] & depth) && !(depth & (depth - 1));
}

/* A chunk has a length, a type, its data and a checksum. */
static bool is_png_file(const unsigned char *bytes, size_t size)
{
    static const char start[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    bool has_pixels = false;

    if (size < 33 || memcmp(bytes, start, sizeof start - 1) != 0 || !is_png_header(bytes + 16))
        return false;
    for (size_t at = 33; size - at >= 12;) {
        size_t length = big_endian_at(bytes + at, 4);
        if (length > size - at - 12)
            return false;
        if (memcmp(bytes + at + 4, "IEND", 4) == 0)
            return has_pixels;
        has_pixels |= memcmp(bytes + at + 4, "IDAT", 4) == 0;
        at += length + 12;
    }
    return false;
}

static bool has_jpeg_end(const unsigned char *bytes, size_t size)
{
    while (size >= 2 && !(bytes[size - 2] == 0xFF && bytes[size - 1] == 0xD9))
        size--;
    return size >= 2;
}

/* A segment has 0xFF, a marker, and a length that counts itself. */
static bool is_jpeg_file(const unsigned char *bytes, size_t size)
{
    enum {
        BASELINE_FRAME = 0xC0,
        PROGRESSIVE_FRAME = 0xC2,
        SCAN = 0xDA
    };
    bool has_frame = false;

    if (size < 2 || bytes[0] != 0xFF || bytes[1] != 0xD8)
        return false;
    for (size_t at = 2; size - at >= 4 && bytes[at] == 0xFF;) {
        size_t marker = bytes[at + 1], length = big_endian_at(bytes + at + 2, 2);
        if (marker == 0xFF) {
            at++;
            continue;
        }
        if (length < 2 || length > size - at - 2)
            return false;
        if (marker == SCAN)
            return has_frame && has_jpeg_end(bytes + at, size - at);
        if (marker >= BASELINE_FRAME && marker <= PROGRESSIVE_FRAME)
            has_frame = length >= 11 && big_endian_at(bytes + at + 5, 2) &&
                        big_endian_at(bytes + at + 7, 2);
        at += length + 2;
    }
    return false;
}

const char *dotxsi_image_type(const unsigned char *bytes, size_t size)
{
    return is_png_file(bytes, size) ? "image/png" : is_jpeg_file(bytes, size) ? "image/jpeg" : NULL;
}
