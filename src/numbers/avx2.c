/* Four numbers a step. Each token is right-aligned in a window, one 128-bit lane of a vector. */
#include "numbers/vector.h"

#if DOTXSI_VECTOR_KERNELS

#include <immintrin.h>
#include <string.h>

DOTXSI_UNALIGNED_SPILLS

#define AVX2_TARGET target("avx2,bmi,popcnt")
#define AVX2_PASS static __attribute__((AVX2_TARGET))
#define AVX2_STEP static inline __attribute__((AVX2_TARGET, always_inline))

AVX2_STEP __m256i avx2_look_up(__m128i table, __m256i bytes)
{
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes);
}

AVX2_STEP __m256i avx2_equal(__m256i bytes, char byte)
{
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte));
}

AVX2_STEP uint64_t avx2_bits(__m256i mask)
{
    return (uint32_t)_mm256_movemask_epi8(mask);
}

AVX2_STEP dotxsi_byte_classes avx2_classify_half(const char *text)
{
    __m256i bytes = _mm256_loadu_si256((const void *)text);
    __m256i high = _mm256_srli_epi16(bytes, 4) & _mm256_set1_epi8(15);
    __m256i number =
        avx2_look_up(DOTXSI_LOW_HALF_TABLE, bytes) & avx2_look_up(DOTXSI_HIGH_HALF_TABLE, high);

    return (dotxsi_byte_classes){
        avx2_bits(_mm256_cmpgt_epi8(number, _mm256_setzero_si256())),
        avx2_bits(_mm256_cmpeq_epi8(avx2_look_up(DOTXSI_SEPARATOR_TABLE, bytes), bytes)),
        avx2_bits(_mm256_cmpeq_epi8(avx2_look_up(DOTXSI_SPACE_TABLE, bytes), bytes))};
}

AVX2_STEP dotxsi_byte_classes avx2_classify(const char *text)
{
    dotxsi_byte_classes low = avx2_classify_half(text), high = avx2_classify_half(text + 32);

    return (dotxsi_byte_classes){low.number | high.number << 32,
                                 low.separator | high.separator << 32,
                                 low.space | high.space << 32};
}

/* Returns the bits that remain. Entries past the last bit are rubbish. */
AVX2_STEP uint64_t avx2_list_some(uint64_t bits, size_t offset, uint16_t *list, int entries)
{
    /* Plain stores are faster than the vector that a compiler would assemble from them. */
    volatile uint16_t *entry = list;

#pragma GCC unroll 16
    for (int index = 0; index < entries; index++, bits = _blsr_u64(bits))
        entry[index] = (uint16_t)(offset + _tzcnt_u64(bits));
    return bits;
}

AVX2_STEP size_t avx2_list_bits(uint64_t bits, size_t offset, uint16_t *list)
{
    size_t count = (size_t)_mm_popcnt_u64(bits);

    /* Six suit a number a line, and sixteen a row of reals, so the branches are predictable. */
    bits = avx2_list_some(bits, offset, list, 6);
    if (count > 6)
        bits = avx2_list_some(bits, offset, list + 6, 10);
    for (size_t listed = 16; listed < count; listed += 8)
        bits = avx2_list_some(bits, offset, list + listed, 8);
    return count;
}

AVX2_PASS void avx2_find(dotxsi_stretch *stretch, size_t wanted)
{
    dotxsi_find_edges(stretch, wanted, avx2_classify, avx2_list_bits);
}

/* The 16 bytes from the end of a token, and from the end of the next but one. */
AVX2_STEP __m256i avx2_load(const char *text, const uint16_t *edges)
{
    return _mm256_set_m128i(_mm_loadu_si128((const void *)(text + edges[5])),
                            _mm_loadu_si128((const void *)(text + edges[1])));
}

/* The sum of the bytes of each window, in the order of the tokens. */
AVX2_STEP __m256i avx2_sum_windows(__m256i even, __m256i odd)
{
    return _mm256_sad_epu8(_mm256_unpacklo_epi64(even, odd) | _mm256_unpackhi_epi64(even, odd),
                           _mm256_setzero_si256());
}

/* Copies the low byte of the even (0) or odd (1) tokens' values all over their windows. */
AVX2_STEP __m256i avx2_spread(__m256i values, int parity)
{
    return _mm256_shuffle_epi8(values, _mm256_set1_epi8((char)(8 * parity)));
}

typedef struct avx2_windows {
    __m256i digits; /* the token less '0', with zeros for a minus sign and what comes before */
    __m256i marks;  /* AVX2_MINUS at the sign, and its distance at a point */
} avx2_windows;

enum {
    AVX2_MINUS = 0x80
};

AVX2_STEP avx2_windows avx2_isolate(__m256i bytes, __m256i length)
{
    __m256i distances = _mm256_broadcastsi128_si256(DOTXSI_DISTANCES);
    __m256i outside = _mm256_cmpgt_epi8(distances, length);
    __m256i minus = avx2_equal(bytes, '-') & _mm256_cmpeq_epi8(distances, length);

    return (avx2_windows){(bytes ^ _mm256_set1_epi8('0')) & ~(outside | minus),
                          (avx2_equal(bytes, '.') & _mm256_andnot_si256(outside, distances)) |
                              (minus & _mm256_set1_epi8((char)AVX2_MINUS))};
}

/* Moves up the digits before the point. At most one byte goes, so a second point stays. */
AVX2_STEP __m256i avx2_close_up(__m256i digits, __m256i places)
{
    __m256i moves = _mm256_cmpgt_epi8(_mm256_broadcastsi128_si256(DOTXSI_DISTANCES), places);

    return _mm256_blendv_epi8(digits, _mm256_slli_si256(digits, 1), moves);
}

AVX2_STEP __m256i avx2_fours(__m256i digits)
{
    return _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10)),
                             _mm256_set1_epi32(1 << 16 | 100));
}

AVX2_STEP __m256i avx2_add_up(__m256i even, __m256i odd)
{
    __m256i eights = _mm256_madd_epi16(_mm256_packus_epi32(avx2_fours(even), avx2_fours(odd)),
                                       _mm256_set1_epi32(1 << 16 | 10000));

    return _mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)) + _mm256_srli_epi64(eights, 32);
}

/* Exact below 2^52. */
AVX2_STEP __m256d avx2_to_reals(__m256i integers)
{
    __m256d bias = _mm256_set1_pd(0x1p52);

    return (__m256d)(integers | (__m256i)bias) - bias;
}

/* For exponents up to 15. */
AVX2_STEP __m256d avx2_powers_of_ten(__m256i exponents)
{
    __m256i low = _mm256_setr_epi32(1, 10, 100, 1000, 10000, 100000, 1000000, 10000000);
    __m256i high = _mm256_setr_epi32(1, 100000000, 1, 1, 1, 1, 1, 1);

    return avx2_to_reals(
        _mm256_mul_epu32(_mm256_permutevar8x32_epi32(low, exponents),
                         _mm256_permutevar8x32_epi32(high, _mm256_srli_epi32(exponents, 3))));
}

/* Adds up the run of separators in the eight bytes after each token: a semicolon weighs 2, a
 * comma 1, and whatever follows a comma enough to be irregular. */
AVX2_STEP __m256i avx2_separators(const char *text, const uint16_t *edges)
{
    __m256i bytes = _mm256_unpacklo_epi64(avx2_load(text, edges), avx2_load(text, edges + 2));
    __m256i commas = avx2_equal(bytes, ','), either = commas | avx2_equal(bytes, ';');
    __m256i irregular = _mm256_set1_epi8(DOTXSI_SEPARATOR_IRREGULAR);
    __m256i weights = _mm256_add_epi8(_mm256_set1_epi8(DOTXSI_SEPARATOR_SEMICOLON), commas) |
                      (_mm256_slli_epi64(commas, 8) & irregular);
    __m256i run = either & ~_mm256_add_epi64(either, _mm256_set1_epi64x(1));

    return _mm256_min_epu8(_mm256_sad_epu8(weights & run, _mm256_setzero_si256()), irregular);
}

AVX2_STEP __m128i avx2_narrow(__m256i values)
{
    return _mm256_castsi256_si128(
        _mm256_permutevar8x32_epi32(values, _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6)));
}

/* Four tokens on their way through the stages below. */
typedef struct avx2_group {
    __m256i even, odd; /* digits */
    __m256i lengths, marks, value, unconverted;
} avx2_group;

AVX2_STEP void avx2_isolate_group(const char *text, const uint16_t *edges, avx2_group *group)
{
    __m256i pairs = _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)edges));
    __m256i lengths = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 0xFFFF));
    avx2_windows even =
        avx2_isolate(avx2_load(text - DOTXSI_WINDOW, edges), avx2_spread(lengths, 0));
    avx2_windows odd =
        avx2_isolate(avx2_load(text - DOTXSI_WINDOW, edges + 2), avx2_spread(lengths, 1));

    group->even = even.digits;
    group->odd = odd.digits;
    group->lengths = lengths;
    group->marks = avx2_sum_windows(even.marks, odd.marks);
}

AVX2_STEP void avx2_evaluate_group(avx2_group *group)
{
    __m256i places = (group->marks - 1) & (AVX2_MINUS - 1), nine = _mm256_set1_epi8(9);
    __m256i even = avx2_close_up(group->even, avx2_spread(places, 0));
    __m256i odd = avx2_close_up(group->odd, avx2_spread(places, 1));
    __m256i excess = avx2_sum_windows(_mm256_subs_epu8(even, nine), _mm256_subs_epu8(odd, nine));
    /* Without a point, 16 digits would fit the window, but not avx2_to_reals. */
    __m256i width = group->lengths - (places == AVX2_MINUS - 1);
    __m256i digit_count_less_one = width - _mm256_srli_epi64(group->marks, 7) - 2;

    group->value = avx2_add_up(even, odd);
    group->unconverted =
        _mm256_srli_epi64(-excess | digit_count_less_one | (DOTXSI_WINDOW - width), 56) &
        DOTXSI_UNCONVERTED;
}

AVX2_STEP void avx2_store_values(const avx2_group *group, double *reals, int32_t *integers)
{
    __m256i minus = group->marks >= AVX2_MINUS, point = group->marks & (AVX2_MINUS - 1);
    __m256i value = group->value, places = _mm256_subs_epu8(point, _mm256_set1_epi64x(1));
    __m256d real = avx2_to_reals(value) / avx2_powers_of_ten(places);
    __m256i fits = (point | _mm256_srli_epi64(value, 31)) == 0;

    _mm256_storeu_si256((void *)reals, (__m256i)real | _mm256_slli_epi64(minus, 63));
    _mm_storeu_si128((void *)integers,
                     avx2_narrow(_mm256_blendv_epi8(_mm256_set1_epi32(DOTXSI_NOT_INTEGER),
                                                    (value ^ minus) - minus, fits)));
}

/* Returns the four bytes that it stores. */
AVX2_STEP uint32_t avx2_store_codes(__m256i codes, unsigned char *separators)
{
    __m128i packed = _mm_shuffle_epi8(avx2_narrow(codes), _mm_set1_epi32(0x0C080400));
    uint32_t bytes = (uint32_t)_mm_cvtsi128_si32(packed);

    memcpy(separators, &bytes, sizeof bytes);
    return bytes;
}

/* Short loops keep their constants in the 16 registers, and overlap more of their steps. */
AVX2_PASS bool avx2_convert(const dotxsi_stretch *stretch, size_t count, dotxsi_batch *batch)
{
    avx2_group groups[(DOTXSI_MOST_TOKENS + DOTXSI_STRIDE / 2) / 4];
    const char *text = stretch->text;
    size_t first = batch->count, steps = (count + 3) / 4;
    uint32_t codes = 0;

    for (size_t step = 0; step < steps; step++)
        avx2_isolate_group(text, &stretch->edges[8 * step], &groups[step]);
    for (size_t step = 0; step < steps; step++)
        avx2_evaluate_group(&groups[step]);
    for (size_t step = 0, slot = first; step < steps; step++, slot += 4)
        avx2_store_values(&groups[step], &batch->reals[slot], &batch->integers[slot]);
    for (size_t step = 0, slot = first; step < steps; step++, slot += 4)
        codes |= avx2_store_codes(avx2_separators(text, &stretch->edges[8 * step]) |
                                      groups[step].unconverted,
                                  &batch->separators[slot]);
    return !(codes & DOTXSI_UNCONVERTED * 0x01010101U);
}

const char *dotxsi_kernel_avx2(const char *begin, const char *cursor, const char *limit,
                               dotxsi_batch *batch)
{
    return dotxsi_run_passes(begin, cursor, limit, batch, avx2_find, avx2_convert);
}

#endif
