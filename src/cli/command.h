/* How a subcommand describes itself.
 *
 * The file command_NAME.c defines `const cli_command cli_command_NAME`, and the build finds it.
 * Parsing, --help, the man page and shell completion all come from that description.
 * command_explain.c is a short example, and command_validate.c one that works on many files. */
#ifndef DOTXSI_CLI_COMMAND_H
#define DOTXSI_CLI_COMMAND_H

#include "cli/job.h"

/* The words that a value may be, one after another; NULL past the last. */
typedef const char *(*cli_words)(size_t index);

/* A table of options ends with {0}. */
typedef struct cli_option {
    const char *name;       /* without the dashes */
    char letter;            /* or 0 */
    const char *value_name; /* NULL for a flag. FILE, OUT and DIR are completed as paths. */
    const char *help;       /* whole sentences */
    /* Exactly one of these says where the value goes. It is left alone when the option is absent,
     * so it holds the default. */
    bool *flag;
    const char **text;
    cli_strings *list;    /* the option may be repeated, and commas separate values */
    uint64_t *whole;      /* from `least` to `most`; a value named BYTES may end in K, M or G */
    double *real;         /* finite */
    int *choice;          /* the index of the word */
    uint64_t least, most; /* a `most` of 0 sets no bound */
    /* What a `choice`, `text` or `list` may be, in any letter case; a text gets this spelling. */
    cli_words words;
    const char *advice; /* may be NULL; a sentence for a value that is none of the words */
    bool required;
    /* May be NULL. Runs when all options are parsed, given or not, and returns an exit status. */
    int (*check)(cli_job *job);
} cli_option;

typedef struct cli_example {
    const char *command; /* from "dotxsi" on */
    const char *purpose; /* one sentence */
} cli_example;

#define CLI_ANY_NUMBER SIZE_MAX

typedef struct cli_command {
    const char *name;
    const char *operands;    /* for the usage line, such as "FILE" or "PATH..."; may be NULL */
    const char *summary;     /* one line, with no full stop */
    const char *description; /* paragraphs, separated by "\n\n" */
    size_t least_operands, most_operands;
    cli_words operand_words;  /* what the operands may be; NULL for paths */
    const char *operand_kind; /* what to call one of those words, such as "code" */
    /* The command's own table, and shared ones: cli_batch_options, cli_reading_options. */
    const cli_option *options[4];
    cli_example examples[6];
    /* The options are in their places by now, and job->file.path is the first path, if there is
     * one. Returns an exit status. */
    int (*run)(cli_job *job, const cli_strings *operands);
} cli_command;

/* Every command, in the order of their names, and then NULL. */
extern const cli_command *const cli_commands[];

/* A command's options one after another, --help last; NULL past that. */
const cli_option *cli_option_at(const cli_command *command, size_t index);

/* Parses the arguments, of which the first is the command's name, and runs the command. */
int cli_run_command(cli_job *job, const cli_command *command, int argument_count, char **arguments);

/* For wrong usage that a table cannot express. Adds the message and a pointer to --help to
 * job->err, and returns CLI_TROUBLE. */
DOTXSI_PRINTF(2, 3) int cli_usage_error(cli_job *job, const char *format, ...);

/* The index of `word` among `words`. If it is not there: -1, with a usage error that calls it
 * `what` and offers the nearest. */
int cli_choose(cli_job *job, const char *what, const char *word, cli_words words);

/* The names of the commands, as cli_words. */
const char *cli_command_name_at(size_t index);

#endif
