/* A file in the making: blocks, and what is wished of their members.
 *
 * Whoever drafts a block gives only the values that matter. Filling walks the template's layout,
 * takes the given values and invents the rest, so a draft always fits its layout. */
#ifndef DOTXSI_GENERATE_DRAFT_H
#define DOTXSI_GENERATE_DRAFT_H

#include "base/random.h"
#include "base/text.h"
#include "document/expression.h"

/* How values that nobody gave are chosen. */
typedef enum dotxsi_manner {
    DOTXSI_MANNER_MINIMAL, /* typical values, and arrays as short as they can be */
    DOTXSI_MANNER_FULL,    /* random values, so that a reader which swaps two members shows it */
    DOTXSI_MANNER_LOWEST,
    DOTXSI_MANNER_HIGHEST
} dotxsi_manner;

/* Values for the leaf `name`, in file order. They repeat when the leaf needs more. */
typedef struct dotxsi_given {
    const char *name;
    const double *numbers; /* one of these two */
    const dotxsi_value *values;
    size_t count, taken;
    bool pinned; /* it may not be changed to satisfy a check */
    struct dotxsi_given *next;
} dotxsi_given;

typedef struct dotxsi_draft {
    dotxsi_block block; /* first, so that the tree's pointers are also pointers to drafts */
    struct dotxsi_draft *last_child, *previous;
    dotxsi_given *givens; /* the first of a name counts */
    dotxsi_manner manner;
    uint64_t seed;
    unsigned optional; /* how many of the optional parts that it meets are there */
    bool optional_pinned, filled, other_separators;
    bool bare;                      /* a specimen that has yet to get what it needs to be valid */
    struct dotxsi_draft *target;    /* what was added for its references to name */
    size_t counted;                 /* children that its child counter counts */
    const dotxsi_member *violation; /* the check that it is meant to fail, or NULL */
    dotxsi_text *printed;           /* further children, which are text by now; or NULL */
} dotxsi_draft;

/* What the printer does at a mark. The last three need no leaf. */
typedef enum dotxsi_twist {
    DOTXSI_TWIST_NONE,
    DOTXSI_TWIST_REPLACE, /* `text` stands for the value */
    DOTXSI_TWIST_DROP,
    DOTXSI_TWIST_SEPARATOR, /* `text` stands for its separator */
    DOTXSI_TWIST_MISCOUNT,  /* it is one too high */
    DOTXSI_TWIST_APPEND,    /* `text` is a line after the last value */
    DOTXSI_TWIST_FOLLOW,    /* `text` is a line after the block */
    DOTXSI_TWIST_UNCLOSED
} dotxsi_twist;

/* A diagnostic that the file is made to have. */
typedef struct dotxsi_mark {
    dotxsi_code code;
    const dotxsi_draft *draft;
    const dotxsi_member *leaf; /* NULL for the block as a whole */
    size_t index;              /* among all the leaf's values in the block */
    dotxsi_twist twist;
    const char *text;
    bool at_end;       /* it shows only where the values end */
    size_t seen, line; /* the printer's. The line is not right after printed children. */
} dotxsi_mark;

typedef struct dotxsi_drafting {
    dotxsi_heap *heap;
    dotxsi_arena arena;
    dotxsi_random random;
    const dotxsi_format_version *version;
    dotxsi_draft *top;
    dotxsi_manner manner; /* of new drafts */
    unsigned names;       /* how many have been made up */
    const char *header;   /* NULL for the version's own */
    DOTXSI_VECTOR(dotxsi_mark) marks;
    double effort; /* how many more values may be filled in search of ones that pass the checks */
} dotxsi_drafting;

/* Empties `file`, of which `heap` must be set, and reuses its memory. */
void dotxsi_start_drafting(dotxsi_drafting *file, const dotxsi_format_version *version,
                           uint64_t seed);

static inline dotxsi_draft *dotxsi_draft_of(const dotxsi_block *block)
{
    return (dotxsi_draft *)block;
}

static inline dotxsi_draft *dotxsi_draft_parent(const dotxsi_draft *draft)
{
    return dotxsi_draft_of(draft->block.parent);
}

/* Whether the file's version has the template. */
static inline bool dotxsi_has_template(const dotxsi_drafting *file, unsigned id)
{
    return dotxsi_version_within(file->version->number, dotxsi_templates[id].versions);
}

DOTXSI_PRINTF(2, 3) const char *dotxsi_draft_text(dotxsi_drafting *file, const char *format, ...);

/* A name that nothing else in the file has. */
const char *dotxsi_fresh_name(dotxsi_drafting *file, const char *stem);

/* Appends a block. Its name is the template's first prefix and `bare_name`, or none for NULL. */
dotxsi_draft *dotxsi_add_draft(dotxsi_drafting *file, dotxsi_draft *parent, unsigned id,
                               const char *bare_name);

/* Moves a draft, with its children, to the end of `parent`; or out of the file for NULL. */
void dotxsi_move_draft(dotxsi_draft *draft, dotxsi_draft *parent);

/* The first child with the template, or NULL. */
dotxsi_draft *dotxsi_draft_child(const dotxsi_draft *parent, unsigned id);

/* Room for `count` numbers, which the caller sets. */
double *dotxsi_give_array(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                          size_t count);
void dotxsi_give_numbers(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                         const double *numbers, size_t count);
void dotxsi_give_texts(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                       const char *const *texts, size_t count);
void dotxsi_give_values(dotxsi_drafting *file, dotxsi_draft *draft, const char *leaf,
                        const dotxsi_value *values, size_t count);

#define DOTXSI_LISTED(type, ...) (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type)
#define DOTXSI_GIVE(file, draft, leaf, ...)                                                        \
    dotxsi_give_numbers(file, draft, leaf, DOTXSI_LISTED(const double, __VA_ARGS__))
#define DOTXSI_GIVE_TEXT(file, draft, leaf, ...)                                                   \
    dotxsi_give_texts(file, draft, leaf, DOTXSI_LISTED(const char *, __VA_ARGS__))

/* NULL when nothing is given. */
dotxsi_given *dotxsi_find_given(const dotxsi_draft *draft, const char *leaf);

/* The pointer lives until the next mark is added. */
dotxsi_mark *dotxsi_add_mark(dotxsi_drafting *file, dotxsi_code code, const dotxsi_draft *draft,
                             const dotxsi_member *leaf);

/* The members of a template, at any depth, in file order. Any past the 64th are only filled. */
typedef struct dotxsi_member_list {
    const dotxsi_member *items[64];
    size_t count;
} dotxsi_member_list;

dotxsi_member_list dotxsi_list_members(const dotxsi_member *members);

/* NULL when the block's template has no member of that name. */
const dotxsi_member *dotxsi_member_named(const dotxsi_block *block, const char *name);

/* A choice as the file has it. A numbered one gets `number`. */
dotxsi_value dotxsi_choice_value(dotxsi_drafting *file, const dotxsi_choice *choice, size_t number);

/* The nearest number that six decimals spell exactly. */
double dotxsi_six_decimals(double number);

static inline dotxsi_value dotxsi_number_value(double number)
{
    return (dotxsi_value){.kind = DOTXSI_VALUE_REAL, .number = number};
}

static inline dotxsi_value dotxsi_text_value(const char *text)
{
    return (dotxsi_value){.kind = DOTXSI_VALUE_STRING, .text = text};
}

static inline bool dotxsi_is_error(dotxsi_code code)
{
    return dotxsi_codes[code].rule.severity == DOTXSI_ERROR;
}

/* From `least` to `most`. Keep each call in a statement of its own: C leaves the order of
 * arguments, operands and initialisers open. */
static inline size_t dotxsi_roll(dotxsi_drafting *file, size_t least, size_t most)
{
    return least + dotxsi_random_below(&file->random, most - least + 1);
}

static inline bool dotxsi_one_in(dotxsi_drafting *file, size_t chances)
{
    return dotxsi_roll(file, 1, chances) == 1;
}

static inline double dotxsi_roll_real(dotxsi_drafting *file, double low, double high)
{
    return dotxsi_six_decimals(dotxsi_random_between(&file->random, low, high));
}

#endif
