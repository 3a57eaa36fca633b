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
void gen_emit_texts(gen_grammar *grammar, dotxsi_text *out);
void gen_emit_templates_page(gen_grammar *grammar, dotxsi_text *out);
void gen_emit_diagnostics_page(gen_grammar *grammar, dotxsi_text *out);

/* The export for ports, which gen_emit_texts puts in the library. */
void gen_emit_json(gen_grammar *grammar, dotxsi_text *out);

#define GEN_BANNER "/* Generated from grammar/ by the grammar compiler. Do not edit. */\n"

/* `text` as a C string literal; NULL gives "NULL". */
const char *gen_c_string(gen_grammar *grammar, const char *text);

/* The constant for a diagnostic code; NULL gives DOTXSI_NO_CODE. */
const char *gen_code_constant(gen_grammar *grammar, const gen_word *code);

const char *gen_template_constant(gen_grammar *grammar, const gen_template *template);

/* The name of a template's struct; NULL when it has no values. */
const char *gen_struct_name(const gen_template *template);

/* How an operator of two operands is written, and how tightly it binds, from 1 up. */
typedef struct gen_operator {
    const char *op, *symbol;
    int precedence;
    bool compares; /* such operators do not chain */
} gen_operator;

/* NULL when the expression is no such operation. */
const gen_operator *gen_operator_of(const gen_expression *expression);

/* A suffix such as "STRING_NEXT" as the language spells it: "stringNext". */
const char *gen_camel_case(gen_grammar *grammar, const char *suffix);

#endif
