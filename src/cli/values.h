/* Numbers, words and patterns on a command line. None of it depends on the locale. */
#ifndef DOTXSI_CLI_VALUES_H
#define DOTXSI_CLI_VALUES_H

#include "cli/command.h"

/* Decimal digits and nothing else. */
bool cli_parse_whole(const char *text, uint64_t *number);

/* The same, and a K, M or G may follow for powers of 1024. */
bool cli_parse_size(const char *text, uint64_t *number);

/* A finite real such as -1.5e3, in `length` bytes that may have blanks around it. */
bool cli_parse_real(const char *text, size_t length, double *number);

/* Whether all of `name` matches a pattern with `*`, `?`, `[a-z]`, `[!a-z]`, and `\` before a
 * character that is meant as it is. Letter case counts. A NULL pattern matches everything. */
bool cli_glob_matches(const char *pattern, const char *name);

/* The word that `word` is probably a slip for, or NULL. */
const char *cli_nearest_word(const char *word, cli_words words);

/* Adds `lead` and "a, b or c", unless the words are too many to list. */
bool cli_add_few_words(dotxsi_text *text, const char *lead, cli_words words);

#endif
