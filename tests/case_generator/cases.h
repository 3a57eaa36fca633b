/* The generated part of the corpus, in the making. */
#ifndef TESTS_CASE_GENERATOR_CASES_H
#define TESTS_CASE_GENERATOR_CASES_H

#include "generate/draft.h"

typedef struct corpus_case {
    const char *folder; /* such as "valid/generated-meshes" */
    const char *name, *text, *expected;
} corpus_case;

typedef struct corpus {
    dotxsi_heap heap;
    dotxsi_arena arena;
    dotxsi_drafting file; /* the case at hand */
    DOTXSI_VECTOR(corpus_case) cases;
    dotxsi_name_map texts, names;
    dotxsi_name_map shown; /* the templates, leaves and choices that a valid case has */
} corpus;

/* Adds the file at hand, with what its marks say, unless an earlier case has the same text. The
 * name is the template's and then `aspect`, in lower case. `level` is that of an error. */
void add_case(corpus *cases, const char *topic, unsigned id, const char *aspect, const char *level);

void add_sound_cases(corpus *cases, unsigned id);
void add_flawed_cases(corpus *cases, unsigned id);

/* The versions, the one that most files of each generation have first. */
const dotxsi_format_version *version_by_preference(size_t index);

/* What a choice is called in a case's name. */
const char *choice_name(const dotxsi_choice *choice);

/* What a placement's parent is called in a case's name. */
const char *parent_name(const dotxsi_placement *placement);

/* The dump of the file at hand, from its drafts. */
void add_dump(corpus *cases, dotxsi_text *json);

/* Notes or tells that a valid case has a template, a leaf or a choice. */
void note_shown(corpus *cases, const void *part);
bool is_shown(const corpus *cases, const void *part);

#endif
