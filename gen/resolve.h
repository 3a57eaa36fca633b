/* The parts of the resolver: definitions, members and expressions. */
#ifndef GEN_RESOLVE_H
#define GEN_RESOLVE_H

#include "model.h"

/* The members that a name can mean: those of a template, or of one record within it. */
typedef struct gen_scope {
    gen_grammar *grammar;
    gen_template *template; /* NULL for the type that a choice holds */
    const struct gen_scope *outer;
    gen_member **members;
    const char *container;
} gen_scope;

typedef enum gen_purpose {
    GEN_FOR_BRANCH, /* evaluated while reading, so it sees only what has been read */
    GEN_FOR_SIZE,   /* likewise, and again when writing, so it cannot look ahead */
    GEN_FOR_RULE,
    GEN_FOR_BLOCK /* evaluated before the members are known to fit, so it sees none */
} gen_purpose;

/* A resolved copy that gives a number or a truth value. NULL gives NULL. */
gen_expression *gen_resolve_number(const gen_scope *scope, const gen_expression *source,
                                   gen_purpose purpose);

/* Gives a resolved expression its id. */
gen_expression *gen_keep_expression(gen_grammar *grammar, gen_expression *expression);

/* Searches a list of members and its branches. */
gen_member *gen_find_member(gen_member *members, const char *name);

/* A member with one value that is not a column of a table. */
bool gen_is_single(const gen_member *member);

bool gen_is_numeric(const gen_member *member);

/* Sets `template->members`, if that is still to do. */
void gen_resolve_members(gen_grammar *grammar, gen_template *template);

/* A leaf of the given type that belongs to no template. */
gen_member *gen_resolve_lone_type(gen_grammar *grammar, const gen_word *type_name);

/* Turns a leaf's type name into its type, storage and dimensions. */
void gen_resolve_type(const gen_scope *scope, gen_member *leaf, const gen_member *earlier_columns);

/* Replaces a leaf's constraints by resolved copies, with those that its type implies. */
void gen_resolve_constraints(const gen_scope *scope, gen_member *leaf);

void gen_resolve_templates_in(gen_grammar *grammar, gen_word *names);

#endif
