/* Mending a file's text: each fault that has one sensible repair, and no other byte. */
#ifndef DOTXSI_REPAIR_H
#define DOTXSI_REPAIR_H

#include <dotxsi/diagnostics.h>

#define DOTXSI_MOST_REPAIRS 100000

typedef struct dotxsi_change {
    const dotxsi_rule *rule; /* the fault that it mends */
    size_t line;             /* in the input, from 1 */
    bool lossy;
    const char *description; /* valid UTF-8, and safe to print */
} dotxsi_change;

typedef struct dotxsi_repair {
    /* The mended text, which is not NUL-terminated. With no change it is the caller's own. */
    const char *text;
    size_t size;
    const dotxsi_change *changes; /* by their lines */
    size_t change_count;
    const dotxsi_doc *doc; /* of `text`: its verdict, and what is left */
} dotxsi_repair;

/* Mends `size` bytes. Repairs that drop or change data are made only with `lossy`. Faults whose
 * codes `options` ignores are left alone; its `check_only` has no effect. Mending the result
 * again changes nothing. *repair owns all that it points to, but for unchanged text.
 * Fails, with *repair NULL, as dotxsi_parse does, or with DOTXSI_TOO_LARGE when more than
 * DOTXSI_MOST_REPAIRS faults want mending at once. */
DOTXSI_API dotxsi_status dotxsi_fix(const void *data, size_t size, const dotxsi_options *options,
                                    bool lossy, dotxsi_repair **repair);

/* NULL is allowed. */
DOTXSI_API void dotxsi_repair_free(dotxsi_repair *repair);

#endif
