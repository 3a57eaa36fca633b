#include "numbers/vector.h"

#include <stdlib.h>
#include <string.h>

/* An empty name accepts any kernel. */
static bool is_kernel_wanted(const char *name, const char *kernel)
{
    return !name || !*name || strcmp(name, kernel) == 0;
}

bool dotxsi_kernel_select(const char *name, dotxsi_kernel **kernel)
{
    if (!name)
        name = getenv("DOTXSI_KERNEL");
    *kernel = NULL;
#if DOTXSI_VECTOR_KERNELS
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("popcnt");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") &&
                  __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2");

    if (avx512 && is_kernel_wanted(name, "avx512"))
        *kernel = dotxsi_kernel_avx512;
    else if (avx2 && is_kernel_wanted(name, "avx2"))
        *kernel = dotxsi_kernel_avx2;
#endif
    return *kernel || is_kernel_wanted(name, "portable");
}
