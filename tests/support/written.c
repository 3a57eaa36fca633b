#include "support/written.h"

#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

typedef struct gathered {
    char *text;
    size_t size;
} gathered;

static bool gather(void *context, const void *bytes, size_t size)
{
    gathered *all = context;
    char *larger = realloc(all->text, all->size + size + 1);

    if (!larger)
        return false;
    memcpy(larger + all->size, bytes, size);
    *all = (gathered){larger, all->size + size};
    all->text[all->size] = '\0';
    return true;
}

char *written_by(document_writer *writer, const dotxsi_doc *doc)
{
    gathered all = {0};

    assert_int_equal(writer(doc, &(dotxsi_sink){gather, &all}), DOTXSI_OK);
    return all.text;
}

static bool count_down(void *context, const void *bytes, size_t size)
{
    size_t *calls_left = context;

    (void)bytes;
    (void)size;
    return (*calls_left)-- != 0;
}

dotxsi_sink failing_sink(size_t *calls_left)
{
    return (dotxsi_sink){count_down, calls_left};
}
