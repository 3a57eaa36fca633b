/* One of the grammar's constraints, applied to the values of one member. */
#ifndef DOTXSI_RULES_CONSTRAINTS_H
#define DOTXSI_RULES_CONSTRAINTS_H

#include "rules/rules.h"

typedef struct dotxsi_subject {
    dotxsi_checker *checker;
    dotxsi_block *block;
    const dotxsi_member *leaf;
    const dotxsi_scope *scope;
    dotxsi_storage storage;
    dotxsi_column column;
} dotxsi_subject;

/* Each is true when the constraint holds, and otherwise reports it. */
bool dotxsi_check_constraint(const dotxsi_subject *values, const dotxsi_constraint *rule);

/* For strings that lie `stride` bytes apart, as those of one member in records do. */
bool dotxsi_check_distinct_texts(const dotxsi_subject *values, const dotxsi_constraint *rule,
                                 size_t stride);

#endif
