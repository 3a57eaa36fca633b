/* The actions of the parser. Clauses and qualities go to the definition that is being read. */
#ifndef GEN_SYNTAX_H
#define GEN_SYNTAX_H

#include "model.h"

void gen_start_file(gen_grammar *grammar, const char *file, const char *text, size_t size);

/* Gives the file's definitions their `///` comments, which may follow them on their line. */
void gen_attach_comments(gen_grammar *grammar);

void gen_add_version(gen_grammar *grammar, const gen_word *name, const gen_word *digits,
                     const gen_word *style, bool escapes);
void gen_add_code(gen_grammar *grammar, const gen_word *severity, const gen_word *name,
                  bool grouped);
void gen_add_enum(gen_grammar *grammar, const gen_word *name, bool open, gen_choice *choices);
void gen_add_group(gen_grammar *grammar, const gen_word *name, gen_member *members);
gen_choice *gen_new_choice(gen_grammar *grammar, const gen_word *text, const gen_word *number,
                           const gen_word *label);

void gen_add_template(gen_grammar *grammar, const gen_word *name);
void gen_add_spelling(gen_grammar *grammar, const gen_word *name, const gen_word *until);
void gen_demand_name(gen_grammar *grammar, gen_place place, const gen_word *code);
void gen_demand_unique(gen_grammar *grammar, gen_place place, const gen_word *namespace_name,
                       gen_expression *condition, const gen_word *code);
void gen_add_need(gen_grammar *grammar, gen_word *children, const gen_word *code);
void gen_add_placement(gen_grammar *grammar, gen_word *parents, bool unusual);
void gen_limit_placement(gen_grammar *grammar, gen_place place, const gen_word *role,
                         const gen_word *code);

gen_member *gen_name_member(gen_grammar *grammar, gen_member *member, const gen_word *name);
gen_member *gen_new_rows(gen_grammar *grammar, const gen_word *name, gen_member *members,
                         gen_expression *count);
gen_member *gen_new_branch(gen_grammar *grammar, gen_expression *condition, gen_member *members,
                           gen_member *otherwise);
gen_member *gen_new_check(gen_grammar *grammar, gen_expression *condition, const gen_word *code,
                          const char *usual_code, const gen_word *message);
void gen_add_tuple(gen_grammar *grammar, gen_expression *size);
void gen_add_dimension(gen_grammar *grammar, gen_expression *size);
void gen_add_tolerance(gen_grammar *grammar, const gen_word *found, const gen_word *expected);

gen_constraint *gen_new_constraint(gen_grammar *grammar, gen_place place, const char *kind,
                                   const char *usual_code);
gen_constraint *gen_new_range(gen_grammar *grammar, gen_place place, const gen_word *low,
                              const gen_word *high, const char *usual_code);
void gen_add_constraint(gen_grammar *grammar, gen_constraint *constraint, gen_expression *condition,
                        const gen_word *code);

gen_expression *gen_new_term(gen_grammar *grammar, const char *op, const gen_word *word,
                             gen_expression *operand);
gen_expression *gen_new_operation(gen_grammar *grammar, const char *op, gen_expression *left,
                                  gen_expression *right);

/* The code of a run of separators as the library numbers them, or -1. */
int gen_separator_code(const char *run);

#endif
