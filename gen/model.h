/* A grammar, as the parser builds it and as the resolver completes it.
 *
 * Aliases and groups are used in many places, so the resolver leaves the parsed members alone and
 * makes a copy for each use. Fields marked "resolved" are set in those copies only. */
#ifndef GEN_MODEL_H
#define GEN_MODEL_H

#include "base/arena.h"
#include "base/name_map.h"
#include "base/text.h"

enum {
    GEN_MAX_DIMENSIONS = 3,
    GEN_MAX_NESTING = 32 /* of expressions, members, aliases and groups */
};

typedef struct gen_place {
    const char *file;
    int line;
} gen_place;

/* A word of the source, in a list of them. */
typedef struct gen_word {
    struct gen_word *next;
    gen_place place;
    const char *text;
    double number;                 /* of a numeral */
    struct gen_template *template; /* resolved, in a list of templates */
} gen_word;

typedef struct gen_version {
    const gen_word *name;
    int number;
    bool commas, escapes;
    const char *doc;
} gen_version;

/* The bounds are resolved to version numbers; 0 is no bound. */
typedef struct gen_versions {
    const gen_word *since_name, *until_name;
    int since, until;
} gen_versions;

typedef struct gen_code {
    const gen_word *name;
    const char *severity; /* "error", "warning" or "note" */
    bool grouped;
    const char *doc;
} gen_code;

/* `op` is the suffix of a DOTXSI_OP_ constant. The parser also uses NAME, DOTTED and CALL. */
typedef struct gen_expression {
    const char *op;
    gen_place place;
    int height;
    double number;
    const char *text; /* a literal, or a name as it was written */
    struct gen_expression *left, *right;
    /* Resolved: */
    size_t id;
    bool is_text;
    int hops; /* how many records enclose the use but not the member */
    struct gen_member *member;
    const struct gen_template *template;
} gen_expression;

typedef struct gen_choice {
    struct gen_choice *next;
    gen_place place;
    const char *text; /* NULL in an enumeration of integers */
    const char *label;
    double number, width;
    gen_versions versions;
    const gen_word *warning, *holds_name;
    const char *doc;
    struct gen_member *holds; /* resolved */
} gen_choice;

typedef struct gen_enum {
    const gen_word *name;
    bool open;
    gen_choice *choices;
    const char *doc;
    size_t id;
} gen_enum;

/* `kind` is the suffix of a DOTXSI_CONSTRAINT_ constant. */
typedef struct gen_constraint {
    struct gen_constraint *next;
    gen_place place;
    const char *kind;
    const gen_word *code;
    const gen_word *low, *high; /* NULL for an open end */
    gen_expression *bound, *condition;
    gen_word *names;      /* an enumeration, or the templates referred to */
    const char *spelling; /* the suffix of a DOTXSI_NAME_ constant */
    gen_word *provided;
    /* Resolved: */
    size_t id;
    const gen_enum *enumeration;
} gen_constraint;

typedef struct gen_tolerance {
    struct gen_tolerance *next;
    const gen_word *found, *expected;
} gen_tolerance;

typedef enum gen_form {
    GEN_LEAF,
    GEN_TABLE,   /* rows of numbers, stored as one array a member */
    GEN_RECORDS, /* rows of anything, stored as an array of structs */
    GEN_BRANCH,
    GEN_CHECK,
    GEN_USE /* replaced by the resolver */
} gen_form;

typedef struct gen_member {
    struct gen_member *next;
    gen_place place;
    gen_form form;
    const char *name;      /* the message of a check, the group of a use */
    const char *type_name; /* as written */
    gen_expression *dimensions[GEN_MAX_DIMENSIONS];
    int dimension_count;
    bool tuple, boxed;
    gen_expression *condition; /* of a branch or a check */
    const gen_word *code;
    struct gen_member *first, *otherwise;
    gen_constraint *constraints;
    gen_tolerance *tolerances;
    const gen_word *defaults;
    bool text_default;
    const char *doc;
    /* Resolved; `type` and `storage` are suffixes of DOTXSI_TYPE_ and DOTXSI_STORE_ constants. */
    size_t id;
    const char *type, *storage;
    const gen_enum *enumeration;
    struct gen_member *governor; /* the tag of a typeof, or the column that sizes this one */
    const struct gen_member *branch, *table;
    bool is_column, governs;
    size_t inline_count;
    const char *field;     /* its name in the C struct */
    const char *container; /* that struct */
    const char *row_struct;
} gen_member;

typedef struct gen_placement {
    struct gen_placement *next;
    gen_word *parents;
    bool unusual, once;
    const gen_word *role, *code, *counter;
    gen_expression *condition;
    size_t role_id; /* resolved; 0 unless `once` */
} gen_placement;

typedef struct gen_need {
    struct gen_need *next;
    gen_word *children;
    const gen_word *code;
} gen_need;

typedef struct gen_spelling {
    struct gen_spelling *next;
    const gen_word *name;
    gen_versions versions;
} gen_spelling;

typedef struct gen_template {
    const gen_word *name;
    gen_versions versions;
    const char *evidence; /* "confirmed", "documented" or "unconfirmed" */
    const gen_word *separators, *warning, *name_code, *unique_code, *namespace_name, *prefixes;
    bool tagged, local;
    gen_expression *unique_condition;
    gen_spelling *spellings; /* other names for it */
    gen_placement *placements;
    gen_need *needs;
    gen_member *source;
    const char *doc;
    /* Resolved: */
    size_t id;
    gen_member *members;
    bool resolving, referred_to;
    size_t namespace_id; /* 0 when nothing finds it by name */
    const char *c_name;  /* such as "si_material" */
} gen_template;

typedef struct gen_comment {
    const char *text;
    bool own_line;
} gen_comment;

/* A definition that waits for its comment. */
typedef struct gen_subject {
    const char **doc;
    const gen_word *name;
    bool needs_doc;
} gen_subject;

typedef struct gen_grammar {
    dotxsi_heap heap;
    dotxsi_arena arena;
    char error[512]; /* "FILE:LINE: error: ...", after a failure */
    dotxsi_name_map names;
    DOTXSI_VECTOR(gen_version *) versions;
    DOTXSI_VECTOR(gen_code *) codes;
    DOTXSI_VECTOR(gen_enum *) enums;
    DOTXSI_VECTOR(gen_template *) templates;
    /* The file being parsed. */
    const unsigned char *cursor, *limit, *line_start;
    gen_place place;
    DOTXSI_VECTOR(gen_comment) comments; /* by line */
    DOTXSI_VECTOR(gen_subject) subjects;
    gen_template *template;
    gen_member *member;
    gen_choice *choice;
    gen_placement *placement;
    /* Resolved nodes, in the order of their ids. */
    DOTXSI_VECTOR(gen_member *) members;
    DOTXSI_VECTOR(gen_expression *) expressions;
    DOTXSI_VECTOR(gen_constraint *) constraints;
    size_t role_count, namespace_count;
} gen_grammar;

/* Each kind of definition has its own names. */
typedef enum gen_kind {
    GEN_VERSION,
    GEN_CODE,
    GEN_TYPE,
    GEN_ENUM,
    GEN_GROUP,
    GEN_TEMPLATE,
    GEN_SPELLING,
    GEN_ROLE,
    GEN_NAMESPACE,
    GEN_C_NAME
} gen_kind;

/* Everything below runs inside dotxsi_heap_run on the grammar's heap. A mistake in the grammar
 * leaves that call with DOTXSI_BAD_ARGUMENT and a message in `error`. */
void gen_grammar_init(gen_grammar *grammar);

/* `text` must have a NUL after its `size` bytes, and `file` must outlive the grammar. */
void gen_parse(gen_grammar *grammar, const char *file, const char *text, size_t size);

/* Checks the whole grammar, once all its files are parsed. */
void gen_resolve(gen_grammar *grammar);

DOTXSI_PRINTF(3, 4)
_Noreturn void gen_fail(gen_grammar *grammar, gen_place place, const char *format, ...);

#define GEN_NEW(grammar, type, ...)                                                                \
    ((type *)dotxsi_arena_copy(&(grammar)->arena, &(type){__VA_ARGS__}, sizeof(type)))

/* Appends `item` to the linked list that starts at `head`. */
#define GEN_APPEND(type, head, item)                                                               \
    do {                                                                                           \
        type **end = &(head); /* NOLINT(bugprone-macro-parentheses): it is a type */               \
        while (*end)                                                                               \
            end = &(*end)->next;                                                                   \
        *end = (item);                                                                             \
    } while (0)

void gen_define(gen_grammar *grammar, gen_kind kind, const gen_word *name, void *definition);
void *gen_find(const gen_grammar *grammar, gen_kind kind, const char *name);

/* As gen_find, but fails when there is none. */
void *gen_need_definition(gen_grammar *grammar, gen_kind kind, const gen_word *name);

gen_word *gen_new_word(gen_grammar *grammar, gen_place place, const char *text);
DOTXSI_PRINTF(2, 3) const char *gen_format(gen_grammar *grammar, const char *format, ...);

/* "SI_MeshNormals" as "si_mesh_normals" or as "SI_MESH_NORMALS". */
const char *gen_snake_case(gen_grammar *grammar, const char *name);
const char *gen_upper_case(gen_grammar *grammar, const char *name);

bool gen_same(const char *left, const char *right);

#endif
