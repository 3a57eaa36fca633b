/* What the vector kernels share. Each supplies two passes, which dotxsi_run_passes drives: one
 * finds the edges of a few hundred tokens, and the other converts several tokens a step. */
#ifndef DOTXSI_NUMBERS_VECTOR_H
#define DOTXSI_NUMBERS_VECTOR_H

#include "numbers/kernel.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define DOTXSI_VECTOR_KERNELS 1
#else
#define DOTXSI_VECTOR_KERNELS 0
#endif

/* GCC for Windows spills wide vectors with aligned moves to a stack that it does not align (its
 * bug 54412). Mending that here, not with a flag, also protects those who build the one file. */
#if DOTXSI_VECTOR_KERNELS && (defined(_WIN32) || defined(__CYGWIN__)) && !defined(__clang__)
#define DOTXSI_MOVE_AS(aligned, unaligned)                                                         \
    ".macro " #aligned " operands:vararg\n" #unaligned " \\operands\n.endm\n"
#define DOTXSI_UNALIGNED_SPILLS                                                                    \
    __asm__(".ifndef .Ldotxsi_unaligned\n.set .Ldotxsi_unaligned, 1\n" DOTXSI_MOVE_AS(             \
        vmovaps, vmovups) DOTXSI_MOVE_AS(vmovapd, vmovupd) DOTXSI_MOVE_AS(vmovdqa, vmovdqu)        \
                DOTXSI_MOVE_AS(vmovdqa32, vmovdqu32)                                               \
                    DOTXSI_MOVE_AS(vmovdqa64, vmovdqu64) ".endif");
#else
#define DOTXSI_UNALIGNED_SPILLS
#endif

enum {
    DOTXSI_STRIDE = 64,     /* bytes that the first pass takes at a time */
    DOTXSI_WINDOW = 16,     /* the second pass reads so many on each side of a token's end */
    DOTXSI_WIDEST_STEP = 8, /* and converts at most so many tokens at a time */
    DOTXSI_MOST_TOKENS = 256,
    DOTXSI_UNCONVERTED = 0x80 /* flags the separator code of a token that it could not convert */
};

/* A token here is a run of the bytes that numbers are made of. */
typedef struct dotxsi_stretch {
    const char *text; /* the first token */
    size_t size;  /* that may be searched, in whole strides; afterwards, where the search ended */
    bool blocked; /* it ended at a foreign byte, or at a separator that touches no token */
    size_t edge_count;
    /* The offsets of each token's start and end, with room for a last stride and a last step. */
    uint16_t edges[2 * DOTXSI_MOST_TOKENS + DOTXSI_STRIDE + 2 * DOTXSI_WIDEST_STEP];
} dotxsi_stretch;

/* One bit for each byte of a stride. */
typedef struct dotxsi_byte_classes {
    uint64_t number, separator, space;
} dotxsi_byte_classes;

/* Tables for a byte shuffle. A byte is white space or a separator if its low half selects itself,
 * and part of a number if its two halves select entries with a bit in common. */
#define DOTXSI_SPACE_TABLE _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', 0, 0, '\r', 0, 0)
#define DOTXSI_SEPARATOR_TABLE _mm_setr_epi8(1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ';', ',', 0, 0, 0)
#define DOTXSI_LOW_HALF_TABLE _mm_setr_epi8(1, 1, 1, 1, 1, 5, 1, 1, 1, 1, 0, 2, 0, 2, 2, 0)
#define DOTXSI_HIGH_HALF_TABLE _mm_setr_epi8(0, 0, 2, 1, 4, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0)

/* How far each byte of a window is from the end of its token. */
#define DOTXSI_DISTANCES _mm_setr_epi8(16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)

/* The first pass, around a kernel's own ways to classify a stride and to list the set bits of a
 * mask. It goes on until the token after the `wanted` ones has begun. */
#if DOTXSI_VECTOR_KERNELS
static inline __attribute__((always_inline)) void
dotxsi_find_edges(dotxsi_stretch *stretch, size_t wanted,
                  dotxsi_byte_classes (*classify)(const char *text),
                  size_t (*list_bits)(uint64_t bits, size_t offset, uint16_t *list))
{
    const char *text = stretch->text;
    size_t size = stretch->size, offset = 0, count = 0;
    uint64_t was_number = 0, was_solid = 0;

    stretch->blocked = false;
    for (; offset < size && count <= 2 * wanted; offset += DOTXSI_STRIDE) {
        dotxsi_byte_classes is = classify(text + offset);
        uint64_t solid = is.number | is.separator;
        uint64_t edges = is.number ^ (is.number << 1 | was_number);
        uint64_t stops = ~(solid | is.space) | (is.separator & ~(solid << 1 | was_solid));

        if (stops) {
            count += list_bits(edges & (stops ^ (stops - 1)), offset, stretch->edges + count);
            offset += (size_t)__builtin_ctzll(stops);
            stretch->blocked = true;
            break;
        }
        count += list_bits(edges, offset, stretch->edges + count);
        was_number = is.number >> 63;
        was_solid = solid >> 63;
    }
    stretch->size = offset;
    stretch->edge_count = count;
}
#endif

typedef void dotxsi_first_pass(dotxsi_stretch *stretch, size_t wanted);

/* Writes `count` tokens after the batch's own, without counting them. It converts those of the
 * form -?digits[.digits] that fit its window, and says whether that was all of them. */
typedef bool dotxsi_second_pass(const dotxsi_stretch *stretch, size_t count, dotxsi_batch *batch);

/* A dotxsi_kernel, given its passes. */
const char *dotxsi_run_passes(const char *begin, const char *cursor, const char *limit,
                              dotxsi_batch *batch, dotxsi_first_pass *find,
                              dotxsi_second_pass *convert);

dotxsi_kernel dotxsi_kernel_avx2, dotxsi_kernel_avx512;

#endif
