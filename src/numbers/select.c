#include "numbers/kernel.h"

#include <stdlib.h>
#include <string.h>

bool dotxsi_kernel_select(const char *name, dotxsi_kernel **kernel)
{
    if (!name)
        name = getenv("DOTXSI_KERNEL");
    *kernel = NULL;
    return !name || !*name || strcmp(name, "portable") == 0;
}
