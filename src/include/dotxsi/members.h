/* A block's members, whatever its template. <dotxsi/templates.h> has them as typed structs. */
#ifndef DOTXSI_MEMBERS_H
#define DOTXSI_MEMBERS_H

#include <dotxsi/document.h>

/* Arrays are flat, with the last dimension varying fastest. `count` is the number of values. */
typedef struct dotxsi_integers {
    const int32_t *data;
    size_t count;
} dotxsi_integers;

typedef struct dotxsi_reals {
    const double *data;
    size_t count;
} dotxsi_reals;

typedef struct dotxsi_strings {
    const char *const *data;
    size_t count;
} dotxsi_strings;

/* A string of an enumeration: `choice` is its constant, or -1 when it is none of the known. */
typedef struct dotxsi_word {
    const char *text;
    int choice;
} dotxsi_word;

typedef enum dotxsi_value_kind {
    DOTXSI_VALUE_INTEGER,
    DOTXSI_VALUE_REAL,
    DOTXSI_VALUE_STRING,
    DOTXSI_VALUE_REFERENCE, /* `{name}`, in version 1.x */
    DOTXSI_VALUE_STRAY      /* a bare word, which only an invalid file has */
} dotxsi_value_kind;

/* One value of any kind: `number` for the first two kinds, `text` for the others. */
typedef struct dotxsi_value {
    dotxsi_value_kind kind;
    unsigned char separator; /* private */
    union {
        double number;
        const char *text;
    };
} dotxsi_value;

typedef struct dotxsi_values {
    const dotxsi_value *data;
    size_t count;
} dotxsi_values;

/* A single value, or the innermost dimension of an array. Valid only during the visit. */
typedef struct dotxsi_run {
    const char *name; /* the member's; NULL for a row inside an array */
    bool is_array;
    size_t count; /* 1 unless is_array */
    /* The rest is private. */
    const struct dotxsi_member *member;
    const void *data;
    unsigned char storage, between, after;
} dotxsi_run;

/* Value `index` of a run; `index` must be below its count. */
DOTXSI_API dotxsi_value dotxsi_run_value(const dotxsi_run *run, size_t index);

/* What follows that value in the semicolon style of 1.x, such as ";,". Static storage. */
DOTXSI_API const char *dotxsi_run_separator(const dotxsi_run *run, size_t index);

typedef enum dotxsi_nesting {
    DOTXSI_ARRAY, /* of rows or of records */
    DOTXSI_RECORD /* of named members */
} dotxsi_nesting;

/* `open` and `close` may be NULL. `name` is NULL inside an array. */
typedef struct dotxsi_visitor {
    void (*open)(void *context, const char *name, dotxsi_nesting nesting);
    void (*close)(void *context, dotxsi_nesting nesting);
    void (*run)(void *context, const dotxsi_run *run);
    void *context;
} dotxsi_visitor;

/* Visits a block's members in file order, counts included, nested as the grammar has them. An
 * array with no values is one empty run. The values are the file's own, so in a block that is
 * not sound they must not be used as indices or counts. Allocates nothing. */
DOTXSI_API void dotxsi_block_visit(const dotxsi_block *block, const dotxsi_visitor *visitor);

/* The first value of the block's member `name`, such as "originator". False when the block has
 * no such member, or it holds no value of its own. */
DOTXSI_API bool dotxsi_block_value(const dotxsi_block *block, const char *name,
                                   dotxsi_value *value);

#endif
