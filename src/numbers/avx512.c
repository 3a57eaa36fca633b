/* Eight numbers a step, by the method of avx2.c with mask registers and a byte compression. */
#include "numbers/vector.h"

#if DOTXSI_VECTOR_KERNELS

#include <immintrin.h>

DOTXSI_UNALIGNED_SPILLS

#define AVX512_TARGET target("avx512f,avx512bw,avx512dq,avx512vbmi2,bmi,popcnt")
#define AVX512_PASS static __attribute__((AVX512_TARGET))
#define AVX512_STEP static inline __attribute__((AVX512_TARGET, always_inline))

AVX512_STEP __m512i avx512_look_up(__m128i table, __m512i bytes)
{
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(table), bytes);
}

AVX512_STEP dotxsi_byte_classes avx512_classify(const char *text)
{
    __m512i bytes = _mm512_loadu_si512(text);
    __m512i high = _mm512_srli_epi16(bytes, 4) & _mm512_set1_epi8(15);

    return (dotxsi_byte_classes){
        _mm512_test_epi8_mask(avx512_look_up(DOTXSI_LOW_HALF_TABLE, bytes),
                              avx512_look_up(DOTXSI_HIGH_HALF_TABLE, high)),
        _mm512_cmpeq_epi8_mask(avx512_look_up(DOTXSI_SEPARATOR_TABLE, bytes), bytes),
        _mm512_cmpeq_epi8_mask(avx512_look_up(DOTXSI_SPACE_TABLE, bytes), bytes)};
}

AVX512_STEP size_t avx512_list_bits(uint64_t bits, size_t offset, uint16_t *list)
{
    __m512i counting =
        _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7) * 0x0808080808080808 + 0x0706050403020100;
    __m512i places = _mm512_maskz_compress_epi8(bits, counting);
    __m512i base = _mm512_set1_epi16((short)offset);

    _mm512_storeu_si512(list, base | _mm512_cvtepu8_epi16(_mm512_castsi512_si256(places)));
    _mm512_storeu_si512(list + 32,
                        base | _mm512_cvtepu8_epi16(_mm512_extracti64x4_epi64(places, 1)));
    return (size_t)_mm_popcnt_u64(bits);
}

AVX512_PASS void avx512_find(dotxsi_stretch *stretch, size_t wanted)
{
    dotxsi_find_edges(stretch, wanted, avx512_classify, avx512_list_bits);
}

/* The windows of every other token, and the 16 bytes that follow each. */
typedef struct avx512_text {
    __m512i before, after;
} avx512_text;

AVX512_STEP __m512i avx512_load_two(const char *text, const uint16_t *edges)
{
    __m256i first = _mm256_loadu_si256((const void *)(text + edges[1] - DOTXSI_WINDOW));
    __m256i third = _mm256_loadu_si256((const void *)(text + edges[5] - DOTXSI_WINDOW));

    return _mm512_inserti64x4(_mm512_castsi256_si512(first), third, 1);
}

AVX512_STEP avx512_text avx512_load(const char *text, const uint16_t *edges)
{
    __m512i low = avx512_load_two(text, edges), high = avx512_load_two(text, edges + 8);

    return (avx512_text){_mm512_shuffle_i64x2(low, high, _MM_SHUFFLE(2, 0, 2, 0)),
                         _mm512_shuffle_i64x2(low, high, _MM_SHUFFLE(3, 1, 3, 1))};
}

/* The two halves of each window, combined, in the order of the tokens. */
AVX512_STEP __m512i avx512_fold(__m512i even, __m512i odd)
{
    return _mm512_unpacklo_epi64(even, odd) | _mm512_unpackhi_epi64(even, odd);
}

/* Copies the low byte of the even (0) or odd (1) tokens' values all over their windows. */
AVX512_STEP __m512i avx512_spread(__m512i values, int parity)
{
    return _mm512_shuffle_epi8(values, _mm512_set1_epi8((char)(8 * parity)));
}

typedef struct avx512_windows {
    __m512i digits; /* the token less '0', with zeros for a minus sign and what comes before */
    __m512i marks;  /* AVX512_MINUS at the sign, and its distance at a point */
} avx512_windows;

enum {
    AVX512_MINUS = 0x80
};

AVX512_STEP avx512_windows avx512_isolate(__m512i bytes, __m512i length)
{
    __m512i distances = _mm512_broadcast_i32x4(DOTXSI_DISTANCES);
    __mmask64 token = _mm512_cmple_epi8_mask(distances, length);
    __mmask64 point = _mm512_mask_cmpeq_epi8_mask(token, bytes, _mm512_set1_epi8('.'));
    __mmask64 minus = _mm512_mask_cmpeq_epi8_mask(_mm512_cmpeq_epi8_mask(distances, length), bytes,
                                                  _mm512_set1_epi8('-'));

    return (avx512_windows){
        _mm512_maskz_sub_epi8(_kandn_mask64(minus, token), bytes, _mm512_set1_epi8('0')),
        _mm512_mask_mov_epi8(_mm512_maskz_mov_epi8(point, distances), minus,
                             _mm512_set1_epi8((char)AVX512_MINUS))};
}

/* Moves up the digits before the point. At most one byte goes, so a second point stays. */
AVX512_STEP __m512i avx512_close_up(__m512i digits, __m512i places)
{
    __mmask64 moves = _mm512_cmpgt_epu8_mask(_mm512_broadcast_i32x4(DOTXSI_DISTANCES), places);

    return _mm512_mask_mov_epi8(digits, moves, _mm512_bslli_epi128(digits, 1));
}

AVX512_STEP __m512i avx512_fours(__m512i digits)
{
    return _mm512_madd_epi16(_mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10)),
                             _mm512_set1_epi32(1 << 16 | 100));
}

AVX512_STEP __m512i avx512_add_up(__m512i even, __m512i odd)
{
    __m512i eights = _mm512_madd_epi16(_mm512_packus_epi32(avx512_fours(even), avx512_fours(odd)),
                                       _mm512_set1_epi32(1 << 16 | 10000));

    return _mm512_mul_epu32(eights, _mm512_set1_epi64(100000000)) + _mm512_srli_epi64(eights, 32);
}

/* Adds up the run of separators in the eight bytes after each token: a semicolon weighs 2, a
 * comma 1, and whatever follows a comma enough to be irregular. */
AVX512_STEP __m512i avx512_separators(__m512i bytes)
{
    __m512i commas = _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(',')));
    __m512i either =
        commas | _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(';')));
    __m512i irregular = _mm512_set1_epi8(DOTXSI_SEPARATOR_IRREGULAR);
    __m512i weights = _mm512_add_epi8(_mm512_set1_epi8(DOTXSI_SEPARATOR_SEMICOLON), commas) |
                      (_mm512_slli_epi64(commas, 8) & irregular);
    __m512i run = either & ~_mm512_add_epi64(either, _mm512_set1_epi64(1));

    return _mm512_min_epu8(_mm512_sad_epu8(weights & run, _mm512_setzero_si512()), irregular);
}

AVX512_STEP void avx512_store_values(__m512i value, __m512i places, __mmask8 whole, __mmask8 minus,
                                     dotxsi_batch *batch, size_t slot)
{
    __m512d powers =
        _mm512_permutex2var_pd(_mm512_setr_pd(1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7),
                               _mm512_maskz_mov_epi64((__mmask8)~whole, places),
                               _mm512_setr_pd(1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15));
    __m512d real = _mm512_cvtepi64_pd(value) / powers;
    __mmask8 fits = _mm512_mask_cmple_epi64_mask(whole, value, _mm512_set1_epi64(INT32_MAX));
    __m512i integer = _mm512_mask_sub_epi64(value, minus, _mm512_setzero_si512(), value);

    _mm512_storeu_pd(&batch->reals[slot],
                     _mm512_mask_or_pd(real, minus, real, _mm512_set1_pd(-0.0)));
    _mm256_storeu_si256(
        (void *)&batch->integers[slot],
        _mm512_mask_cvtepi64_epi32(_mm256_set1_epi32(DOTXSI_NOT_INTEGER), fits, integer));
}

/* Eight tokens between the two stages below. */
typedef struct avx512_group {
    __m512i even, odd; /* digits */
    __m512i lengths, marks, after;
} avx512_group;

AVX512_STEP void avx512_isolate_group(const char *text, const uint16_t *edges, avx512_group *group)
{
    __m512i pairs = _mm512_cvtepu32_epi64(_mm256_loadu_si256((const void *)edges));
    __m512i lengths = _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 0xFFFF));
    avx512_text even_text = avx512_load(text, edges), odd_text = avx512_load(text, edges + 2);
    avx512_windows even = avx512_isolate(even_text.before, avx512_spread(lengths, 0));
    avx512_windows odd = avx512_isolate(odd_text.before, avx512_spread(lengths, 1));

    group->even = even.digits;
    group->odd = odd.digits;
    group->lengths = lengths;
    group->marks = _mm512_sad_epu8(avx512_fold(even.marks, odd.marks), _mm512_setzero_si512());
    group->after = _mm512_unpacklo_epi64(even_text.after, odd_text.after);
}

/* Returns the tokens that it converted. */
AVX512_STEP __mmask8 avx512_store_group(const avx512_group *group, dotxsi_batch *batch, size_t slot)
{
    __m512i marks = group->marks, point = marks & (AVX512_MINUS - 1), places = point - 1;
    __m512i even = avx512_close_up(group->even, avx512_spread(places, 0));
    __m512i odd = avx512_close_up(group->odd, avx512_spread(places, 1));
    __mmask8 minus = _mm512_test_epi64_mask(marks, _mm512_set1_epi64(AVX512_MINUS));
    __mmask8 whole = _mm512_testn_epi64_mask(point, point);
    __m512i nine = _mm512_set1_epi8(9), codes = avx512_separators(group->after);
    __m512i excess = avx512_fold(_mm512_subs_epu8(even, nine), _mm512_subs_epu8(odd, nine));
    __m512i non_digits =
        _mm512_srli_epi64(marks, 7) + _mm512_min_epu32(point, _mm512_set1_epi64(1));
    __mmask8 plain = _mm512_testn_epi64_mask(excess, excess);

    plain = _mm512_mask_cmpgt_epi64_mask(plain, group->lengths, non_digits);
    plain = _mm512_mask_cmple_epi64_mask(plain, group->lengths, _mm512_set1_epi64(DOTXSI_WINDOW));
    codes = _mm512_mask_mov_epi64(codes | DOTXSI_UNCONVERTED, plain, codes);
    avx512_store_values(avx512_add_up(even, odd), places, whole, minus, batch, slot);
    _mm_storel_epi64((void *)&batch->separators[slot], _mm512_cvtepi64_epi8(codes));
    return plain;
}

AVX512_PASS bool avx512_convert(const dotxsi_stretch *stretch, size_t count, dotxsi_batch *batch)
{
    const char *text = stretch->text;
    __mmask8 plain = 0xFF;
    avx512_group group, next;
    size_t slot = batch->count;

    /* Each group is loaded a step early, so that two chains of dependent work overlap. */
    avx512_isolate_group(text, stretch->edges, &next);
    for (size_t token = 8; token < count; token += 8, slot += 8) {
        group = next;
        avx512_isolate_group(text, &stretch->edges[2 * token], &next);
        plain &= avx512_store_group(&group, batch, slot);
    }
    return (plain & avx512_store_group(&next, batch, slot)) == 0xFF;
}

const char *dotxsi_kernel_avx512(const char *begin, const char *cursor, const char *limit,
                                 dotxsi_batch *batch)
{
    return dotxsi_run_passes(begin, cursor, limit, batch, avx512_find, avx512_convert);
}

#endif
