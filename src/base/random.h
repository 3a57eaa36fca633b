/* Seeded random numbers (SplitMix64), the same on every platform. */
#ifndef DOTXSI_BASE_RANDOM_H
#define DOTXSI_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct dotxsi_random {
    uint64_t state; /* any seed */
} dotxsi_random;

static inline uint64_t dotxsi_random_next(dotxsi_random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;

    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* From 0 to `bound` - 1. */
static inline size_t dotxsi_random_below(dotxsi_random *random, size_t bound)
{
    return (size_t)(dotxsi_random_next(random) % bound);
}

static inline double dotxsi_random_between(dotxsi_random *random, double low, double high)
{
    return low + (high - low) * ((double)(dotxsi_random_next(random) >> 11) * 0x1p-53);
}

#endif
