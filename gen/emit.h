/* The outputs of the grammar compiler, one file each. They carry no date and no path. */
#ifndef GEN_EMIT_H
#define GEN_EMIT_H

#include "model.h"

typedef struct gen_output {
    const char *path; /* within the output folder */
    void (*emit)(gen_grammar *grammar, dotxsi_text *out);
} gen_output;

/* Ends with a NULL path. */
extern const gen_output gen_outputs[];

void gen_emit_structs(gen_grammar *grammar, dotxsi_text *out);
void gen_emit_constants(gen_grammar *grammar, dotxsi_text *out);
void gen_emit_tables(gen_grammar *grammar, dotxsi_text *out);
void gen_emit_keywords(gen_grammar *grammar, dotxsi_text *out);

#define GEN_BANNER "/* Generated from grammar/ by the grammar compiler. Do not edit. */\n"

/* `text` as a C string literal; NULL gives "NULL". */
const char *gen_c_string(gen_grammar *grammar, const char *text);

/* The constant for a diagnostic code; NULL gives DOTXSI_NO_CODE. */
const char *gen_code_constant(gen_grammar *grammar, const gen_word *code);

const char *gen_template_constant(gen_grammar *grammar, const gen_template *template);

/* The name of a template's struct; NULL when it has no values. */
const char *gen_struct_name(const gen_template *template);

#endif
