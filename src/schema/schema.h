/* The grammar as tables. The grammar compiler fills them; docs/template-language.md says what
 * each part means. Everything that reads, checks, writes or generates a block walks these. */
#ifndef DOTXSI_SCHEMA_SCHEMA_H
#define DOTXSI_SCHEMA_SCHEMA_H

#include <dotxsi/diagnostics.h>
#include <dotxsi/templates.h>

#include "schema_constants.h"

enum {
    DOTXSI_TOP = DOTXSI_UNKNOWN_TEMPLATE + 1, /* the template of the file itself */
    DOTXSI_ANYWHERE
};

enum {
    DOTXSI_MAX_DIMENSIONS = 3,
    DOTXSI_MAX_COLUMNS = 8
};

typedef struct dotxsi_format_version {
    const char *name;
    int number;
    bool commas, escapes;
} dotxsi_format_version;

/* Version numbers, inclusive; 0 is no bound. */
typedef struct dotxsi_version_range {
    short since, until;
} dotxsi_version_range;

typedef struct dotxsi_code_entry {
    dotxsi_rule rule;
    bool grouped; /* one cause repeats through a file, so it is listed once */
} dotxsi_code_entry;

typedef struct dotxsi_member dotxsi_member;

typedef struct dotxsi_choice {
    const char *text; /* NULL for an integer. A final `#` stands for digits. */
    const char *label;
    int number; /* the integer, or the position of the string */
    int width;
    dotxsi_version_range versions;
    dotxsi_code warning;
    const dotxsi_member *holds; /* the type of a value that this choice tags */
} dotxsi_choice;

typedef struct dotxsi_enumeration {
    const char *name;
    const dotxsi_choice *choices;
    size_t count;
    bool open;
} dotxsi_enumeration;

typedef enum dotxsi_op {
    DOTXSI_OP_NUMBER,
    DOTXSI_OP_TEXT,
    DOTXSI_OP_MEMBER,
    DOTXSI_OP_PARENT, /* `member` of the parent, if that has `template_id` */
    DOTXSI_OP_HAS,    /* whether the branch `member` was taken */
    DOTXSI_OP_WIDTH,
    DOTXSI_OP_ITEMS,
    DOTXSI_OP_SUM,
    DOTXSI_OP_SINCE,
    DOTXSI_OP_INSIDE,
    DOTXSI_OP_MORE,
    DOTXSI_OP_STRING_NEXT,
    DOTXSI_OP_INSTANCE_NAME,
    DOTXSI_OP_OBJECT_NAME,
    DOTXSI_OP_PARENT_OBJECT_NAME,
    DOTXSI_OP_REST, /* as a size: all the values that remain */
    DOTXSI_OP_MATCH,
    DOTXSI_OP_NOT,
    DOTXSI_OP_AND,
    DOTXSI_OP_OR,
    DOTXSI_OP_ADD,
    DOTXSI_OP_SUBTRACT,
    DOTXSI_OP_MULTIPLY,
    DOTXSI_OP_DIVIDE,
    DOTXSI_OP_EQUAL,
    DOTXSI_OP_LESS,
    DOTXSI_OP_MORE_THAN,
    DOTXSI_OP_AT_MOST,
    DOTXSI_OP_AT_LEAST
} dotxsi_op;

typedef struct dotxsi_expression {
    unsigned char op;   /* dotxsi_op */
    unsigned char hops; /* how many records out `member` lies */
    dotxsi_template_id template_id;
    union {
        double number;
        const char *text;
        const dotxsi_member *member;
    };
    const struct dotxsi_expression *left, *right;
} dotxsi_expression;

typedef struct dotxsi_template_list {
    const dotxsi_template_id *ids;
    size_t count;
} dotxsi_template_list;

static inline bool dotxsi_template_listed(const dotxsi_template_list *list, unsigned id)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->ids[i] == id)
            return true;
    return false;
}

typedef enum dotxsi_constraint_kind {
    DOTXSI_CONSTRAINT_RANGE,
    DOTXSI_CONSTRAINT_BELOW, /* from 0 to below `bound`; without one, just not negative */
    DOTXSI_CONSTRAINT_POSITIVE,
    DOTXSI_CONSTRAINT_NONZERO,
    DOTXSI_CONSTRAINT_SORTED,
    DOTXSI_CONSTRAINT_RISING,
    DOTXSI_CONSTRAINT_DISTINCT,  /* within the array, or across the records */
    DOTXSI_CONSTRAINT_EXCLUSIVE, /* across sibling blocks of the template */
    DOTXSI_CONSTRAINT_AMONG,
    DOTXSI_CONSTRAINT_NAMES,
    DOTXSI_CONSTRAINT_REFERS
} dotxsi_constraint_kind;

/* How a reference spells its target's name. */
typedef enum dotxsi_name_spelling {
    DOTXSI_NAME_WHOLE,
    DOTXSI_NAME_BARE, /* without the prefix, and perhaps without dotted qualifiers */
    DOTXSI_NAME_LOOSE /* whole, or bare with a warning */
} dotxsi_name_spelling;

typedef struct dotxsi_constraint {
    dotxsi_constraint_kind kind;
    dotxsi_code code;
    double low, high;
    const dotxsi_expression *bound, *condition;
    const dotxsi_enumeration *enumeration;
    dotxsi_template_list targets;
    dotxsi_name_spelling spelling;
    dotxsi_template_id provided; /* unchecked in a file without such a block */
    const struct dotxsi_constraint *next;
} dotxsi_constraint;

typedef enum dotxsi_form {
    DOTXSI_FORM_LEAF,
    DOTXSI_FORM_TABLE,   /* rows of numbers; each member of a row is stored as a column */
    DOTXSI_FORM_RECORDS, /* rows of anything, stored as a column of structs */
    DOTXSI_FORM_BRANCH,  /* members that are there if `condition` holds; stored as a bool */
    DOTXSI_FORM_CHECK    /* `condition` must hold; `name` is the message */
} dotxsi_form;

typedef enum dotxsi_type {
    DOTXSI_TYPE_COUNT,
    DOTXSI_TYPE_INT,
    DOTXSI_TYPE_INDEX,
    DOTXSI_TYPE_WHOLE, /* an index that may be spelled as a real */
    DOTXSI_TYPE_REAL,
    DOTXSI_TYPE_STRING,
    DOTXSI_TYPE_REFERENCE,
    DOTXSI_TYPE_ANY
} dotxsi_type;

typedef enum dotxsi_storage {
    DOTXSI_STORE_INT64,
    DOTXSI_STORE_INT32,
    DOTXSI_STORE_DOUBLE,
    DOTXSI_STORE_COORDINATE, /* a double, or a float when the document is only checked */
    DOTXSI_STORE_FLOAT,
    DOTXSI_STORE_TEXT,
    DOTXSI_STORE_WORD,
    DOTXSI_STORE_VALUE
} dotxsi_storage;

struct dotxsi_member {
    const char *name;
    unsigned char form, type, storage, dimension_count;
    bool is_column; /* stored as a pointer and a count, and not in place */
    bool tuple;     /* the innermost dimension's values each end with `;` */
    bool boxed;     /* the array is a structure of its own, and so ends with one more `;` */
    bool governs;   /* an unknown choice leaves the layout undecided */
    unsigned char inline_count, usual_count;
    dotxsi_code code;
    uint32_t offset, row_size;
    uint64_t tolerated; /* bit (expected * 8 + found) of the separator codes */
    const dotxsi_expression *dimensions[DOTXSI_MAX_DIMENSIONS];
    const dotxsi_expression *condition;
    const dotxsi_enumeration *enumeration;
    /* The tag of a `typeof`; or the column that gives this one's first dimension in each row. */
    const dotxsi_member *governor;
    const dotxsi_constraint *constraints;
    /* A typical value, for those who make blocks. The numbers repeat to fill an array. */
    const double *usual_numbers;
    const char *usual_text;
    const dotxsi_member *first, *next;
};

typedef struct dotxsi_placement {
    unsigned short parent; /* a template, DOTXSI_TOP or DOTXSI_ANYWHERE */
    bool unusual;
    unsigned char role; /* not 0: the parent takes one child of this role, or else `code` */
    dotxsi_code code;
    const dotxsi_member *counter; /* the parent's member that counts such children */
    const dotxsi_expression *condition;
} dotxsi_placement;

/* At least one of these children. */
typedef struct dotxsi_need {
    dotxsi_template_list children;
    dotxsi_code code;
} dotxsi_need;

typedef enum dotxsi_evidence {
    DOTXSI_EVIDENCE_CONFIRMED,
    DOTXSI_EVIDENCE_DOCUMENTED,
    DOTXSI_EVIDENCE_UNCONFIRMED
} dotxsi_evidence;

typedef enum dotxsi_separators {
    DOTXSI_SEPARATORS_USUAL,  /* either style is read, and the version's is written */
    DOTXSI_SEPARATORS_COMMAS, /* either is read, and commas are written in every version */
    DOTXSI_SEPARATORS_FREE    /* they are not checked */
} dotxsi_separators;

/* Another spelling of a template's name. `until` is its last version, or 0. */
typedef struct dotxsi_other_name {
    const char *name;
    short until;
} dotxsi_other_name;

typedef struct dotxsi_template {
    const char *name;
    const dotxsi_other_name *other_names; /* ends with a NULL name */
    dotxsi_version_range versions;
    dotxsi_evidence evidence;
    dotxsi_separators separators;
    bool tagged;              /* the name goes on with `_` and a tag */
    bool local;               /* its names are scoped by the parent block */
    unsigned char name_space; /* 0 when nothing finds it by name */
    dotxsi_code warning, name_code, unique_code;
    const dotxsi_expression *unique_condition;
    const char *const *prefixes; /* ends with NULL */
    size_t size;                 /* of its struct */
    const dotxsi_member *members, *child_counter;
    const dotxsi_placement *placements; /* the first that applies counts */
    size_t placement_count;
    const dotxsi_need *needs;
    size_t need_count;
} dotxsi_template;

extern const dotxsi_format_version dotxsi_versions[DOTXSI_VERSION_COUNT];
extern const dotxsi_code_entry dotxsi_codes[DOTXSI_NO_CODE];
extern const dotxsi_enumeration dotxsi_enumerations[DOTXSI_ENUMERATION_COUNT];
extern const dotxsi_template dotxsi_templates[DOTXSI_UNKNOWN_TEMPLATE];

/* The one member of a block that fits no layout: `values: any[*]`. */
extern const dotxsi_member dotxsi_raw_layout;

/* NULL for an unknown version. */
const dotxsi_format_version *dotxsi_version_find(int number);

static inline bool dotxsi_version_within(int version, dotxsi_version_range range)
{
    return version >= range.since && (!range.until || version <= range.until);
}

/* In `pattern`, a final `*` stands for anything and a final `#` for one or more digits. */
bool dotxsi_pattern_matches(const char *pattern, const char *text, size_t length);

/* NULL when the enumeration has no such choice. */
const dotxsi_choice *dotxsi_choice_of_text(const dotxsi_enumeration *enumeration, const char *text,
                                           size_t length);
const dotxsi_choice *dotxsi_choice_of_number(const dotxsi_enumeration *enumeration, int64_t number);

/* The size of one stored value. */
size_t dotxsi_storage_size(dotxsi_storage storage);

/* The separator codes (numbers/kernel.h) of the semicolon style: between the values of a leaf's
 * innermost dimension, between its rows, and after its last value. */
typedef struct dotxsi_punctuation {
    unsigned char between_values, between_rows, after;
} dotxsi_punctuation;

dotxsi_punctuation dotxsi_leaf_punctuation(const dotxsi_member *leaf);

/* What the separator after a row's last value becomes, when the row ends there. */
unsigned char dotxsi_end_of_row(unsigned char separator, bool last_row);

bool dotxsi_separator_suits(const dotxsi_member *leaf, unsigned expected, unsigned found);

/* Such as ";;,". */
const char *dotxsi_separator_text(unsigned separator);

#endif
